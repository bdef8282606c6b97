import io

from django.db import connection
from django.test.utils import CaptureQueriesContext
from lxml import html
from PIL import Image

from market.calls.results import results_since_visit
from market.calls.sharing import address_of
from market.calls.views import call as call_views
from market.models import Call, CalledPhrase
from market.players.privacy import set_public
from market.players.visits import record_visit
from papers.hiding import set_hidden
from papers.models import Paper
from peerrev.personal_data.deletion import delete_account
from tests.support.calls import call, next_listings
from tests.support.market_pages import main, table, texts

STEPS = "//*[@class='call-step']"


def papers_on(page):
    return html.fromstring(page.text).xpath("//*[@class='call-steps']//a/@href")


def test_it_shows_each_listing_with_its_papers_but_no_hidden_one(history, owner, client, monkeypatch):
    address = address_of(call(owner))
    assert "Waiting for the first cs papers" in main(client.get(address))
    next_listings(1, {"cs.LG": ["Nothing."] * 2})
    [day] = next_listings(1, {"cs.LG": ["A world model."] * 3, "math.CO": ["A world model."]})
    page = client.get(address)
    assert texts(page, STEPS) == [
        "Tue 4 Mar 2025 0 of 2 papers 0.00, behind",
        "Wed 5 Mar 2025 3 of 3 papers 600.00, ahead",
    ]
    assert "Ahead after 2 of 10 listings, at 600.00 in 1,000 cs papers." in main(page)
    newest, *others = Paper.objects.filter(day=day, categories=["cs.LG"]).order_by("-id")
    set_hidden(paper=newest, hidden=True)
    assert papers_on(client.get(address)) == [paper.get_absolute_url() for paper in others]
    monkeypatch.setattr(call_views, "MOST_TITLES", 1)
    _, rest = papers_on(client.get(address))
    assert len(texts(client.get(rest), "//article")) == 2


def test_it_says_what_the_listings_left_must_bring(history, owner, other, client):
    """Of 50 papers, 19 are on the line."""

    def outlooks():
        return [texts(client.get(address), "//main//p[@class='help']")[0] for address in addresses]

    addresses = [address_of(call(owner)), address_of(call(other, side="under"))]
    next_listings(4)
    so_far = "That is 8 of 20 papers, where the line comes to 7.6 of them."
    assert outlooks() == [
        f"{so_far} To win, it needs about 12 more papers in the 6 listings left.",
        f"{so_far} To win, it can afford about 10 more papers in the 6 listings left.",
    ]
    next_listings(5)
    over, under = outlooks()
    assert over.endswith("needs about 2 more papers in the last listing.")
    assert under.endswith("can probably afford no more in the last listing.")
    next_listings(1)
    assert outlooks() == ["That is 20 of 50 papers, where the line comes to 19 of them."] * 2


def test_one_large_listing_does_not_swell_those_to_come(history, owner, client):
    """25 papers, then nine listings of the latest twenty's mean, which is 6."""
    address = address_of(call(owner))
    assert texts(client.get(address), "//*[@class='called']") == []
    next_listings(1, {"cs.LG": ["Nothing of the kind."] * 25})
    page = client.get(address)
    assert "needs about 31 more papers in the 9 listings left" in texts(page, "//main//p[@class='help']")[0]
    assert texts(page, "//*[@class='called']") == ["Called"]
    mark, *dots = html.fromstring(page.text).xpath(
        "//*[@class='called']/@x | //*[@class='phrase-plot']//use/@x"
    )
    assert sum(float(x.rstrip("%")) > float(mark.rstrip("%")) for x in dots) == 1


def test_a_call_that_has_passed_the_line_early_says_so(history, owner, other, client):
    over, under = address_of(call(owner)), address_of(call(other, side="under"))
    next_listings(4, {"cs.LG": ["A world model."] * 5})
    assert "probably enough already" in main(client.get(over))
    assert "probably too many already" in main(client.get(under))


def test_others_need_the_whole_address_and_never_learn_a_private_name(history, owner, client, owner_client):
    made = call(owner)
    address = address_of(made)
    assert "owner staked 100 credits" in main(client.get(address))
    set_public(user=owner, public=False)
    page = client.get(address)
    assert "A player staked 100" in main(page)
    assert "owner" not in page.text
    assert "Withdraw," not in main(page)
    neighbour = address.replace(f"/{made.pk}-", f"/{call(owner, 'dark matter').pk}-")
    assert client.get(neighbour).status_code == client.get(f"{neighbour}preview.png").status_code == 404
    CalledPhrase.objects.update(is_blocked=True)
    assert (client.get(address).status_code, owner_client.get(address).status_code) == (404, 200)
    CalledPhrase.objects.update(is_blocked=False)
    delete_account(user=owner)
    assert client.get(address).status_code == 404


def test_a_link_to_it_has_a_preview(history, owner, client, settings):
    settings.PUBLIC_URL = "https://papers.example.org"
    page = html.fromstring(client.get(address_of(call(owner))).text)
    tags = {tag.get("property"): tag.get("content") for tag in page.xpath("//meta[@property]")}
    assert tags["og:title"] == "“world model”: over 380.00"
    picture = client.get(tags["og:image"].removeprefix(settings.PUBLIC_URL))
    assert Image.open(io.BytesIO(picture.content)).size == (1200, 630)


def test_withdrawing_is_safe_to_repeat_and_an_old_page_is_told_why_not(history, owner, owner_client):
    first, second = call(owner), call(owner, "dark matter")
    assert "Withdraw, and take back 100" in main(owner_client.get(address_of(first)))
    for _ in range(2):
        assert "is withdrawn" in main(owner_client.post(f"/calls/{first.pk}/withdraw/", follow=True))
    next_listings(1)
    page = main(owner_client.post(f"/calls/{second.pk}/withdraw/", follow=True))
    assert "it runs to its end" in page
    assert "Withdraw," not in page
    assert list(Call.objects.order_by("id").values_list("state", flat=True)) == ["withdrawn", "open"]


def test_results_are_news_until_the_next_listing_and_then_stay_in_her_record(history, owner, owner_client):
    call(owner)
    call(owner, "KV cache", "under", 20)
    next_listings(9)
    assert table(owner_client.get("/calls/")) == [
        ["world model over 380.00 in cs, for 100", "400.00", "Ahead 1 listing left"],
        ["KV cache under 380.00 in cs, for 20", "400.00", "Behind 1 listing left"],
    ]
    assert texts(owner_client.get("/calls/margin/"), "//p")[-1] == "Your open calls: 1 ahead, 1 behind."
    record_visit(user=owner)
    assert results_since_visit(owner) == []
    next_listings(1)
    news = texts(owner_client.get("/portfolio/"), "//*[@class='since-visit']")[0]
    assert "called “world model” over 380.00. Right: it came to 400.00 in 1,000 cs papers. +90.00" in news
    assert texts(owner_client.get("/calls/margin/"), "//p")[-2:] == [
        "Wrong: KV cache −20.00",
        "Right: world model +90.00",
    ]
    next_listings(1)
    record_visit(user=owner)
    assert results_since_visit(owner) == []
    page = owner_client.get("/calls/")
    assert "Right 1 of 2. That is too few calls" in main(page)
    assert "Right 1 of 2." in main(owner_client.get("/players/owner/"))
    assert [row[2] for row in table(page)] == ["Wrong −20.00", "Right +90.00"]


def test_no_page_asks_more_as_calls_and_listings_grow(history, owner, owner_client, client):
    def queries(address):
        owner_client.get(address)
        with CaptureQueriesContext(connection) as asked:
            assert owner_client.get(address).status_code == 200
        return len(asked)

    addresses = [address_of(call(owner)), "/calls/", "/players/owner/"]
    next_listings(1)
    before = list(map(queries, addresses))
    call(owner, "KV cache")
    next_listings(3)
    assert all(now <= then for now, then in zip(map(queries, addresses), before, strict=True))


def test_calls_belong_to_the_market_in_the_navigation(client, db):
    page = html.fromstring(client.get("/calls/").text)
    assert page.xpath("//nav[@aria-label='Site']//a[@aria-current]/text()") == ["Market"]
