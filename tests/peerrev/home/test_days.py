import pytest

from tests.support.factories import FRIDAY, MONDAY, TUESDAY, WEDNESDAY
from tests.support.reading_pages import Page, add, watch

EARLIER, LATER = "//a[@data-action='earlier']", "//a[@data-action='later']"
both_pages = pytest.mark.parametrize(
    ("latest", "by_day"), [("/papers/cs.DC/", "/papers/cs.DC/"), ("/", "/day/")]
)


@pytest.fixture(autouse=True)
def _week(owner):
    add("Monday", MONDAY)
    add("Elsewhere", TUESDAY, "math.AG")
    add("Wednesday", WEDNESDAY)
    add("Friday", FRIDAY)
    watch(owner, "cs.DC")


@both_pages
def test_the_days_before_and_after_skip_those_without_papers(owner_client, latest, by_day):
    wednesday = Page(owner_client, latest).follow(EARLIER)
    assert (wednesday.url, wednesday.titles) == (f"{by_day}{WEDNESDAY}/", ["Wednesday"])
    monday, friday = wednesday.follow(EARLIER), wednesday.follow(LATER)
    assert (monday.titles, friday.titles) == (["Monday"], ["Friday"])
    assert monday.tree.xpath(EARLIER) == friday.tree.xpath(LATER) == []


@both_pages
@pytest.mark.parametrize("spelling", ["2025-03-05", "5 March 2025", " 2025/3/5 "])
def test_a_day_can_be_typed_in_any_spelling(owner_client, latest, by_day, spelling):
    assert owner_client.get(latest, {"day": spelling})["Location"] == f"{by_day}{WEDNESDAY}/"


@both_pages
def test_an_ambiguous_day_is_refused_beside_its_field(owner_client, latest, by_day):
    answer = owner_client.get(latest, {"day": "03/05/2025"})
    assert answer.status_code == 400
    assert "write 2025-03-05 or 2025-05-03" in answer.text
    assert 'value="03/05/2025"' in answer.text


@both_pages
def test_a_weekend_says_why_it_is_empty_and_leads_back(owner_client, latest, by_day):
    saturday = Page(owner_client, f"{by_day}2025-03-08/")
    assert "no listings at weekends" in saturday.text
    assert saturday.follow(EARLIER).titles == ["Friday"]


@pytest.mark.parametrize(
    ("url", "status"),
    [
        ("/day/0001-01-01/", 200),
        ("/day/9999-12-31/?show=muted", 200),
        ("/papers/0001-01-01/", 200),
        ("/day/2025-02-30/", 404),
        ("/?day=%00", 400),
        ("/?from=%00", 404),
        ("/?from=read_0001-01-01_999_0", 200),
        (f"/?watch={'9' * 5000}&show=%00", 200),
    ],
    ids=lambda value: str(value)[:30],
)
def test_strange_addresses_get_an_answer(owner_client, url, status):
    assert owner_client.get(url).status_code == status


@pytest.mark.parametrize("url", ["/", "/papers/cs.DC/"])
def test_cards_spread_over_days_keep_the_form_that_saves_them(owner_client, url):
    page = Page(owner_client, url)
    assert page.tree.xpath("//button[@data-action='save']/@form") == ["save-form"] * 3
    assert len(page.tree.xpath("//form[@id='save-form']")) == 1
