import csv
import io
import re
from datetime import date
from urllib.parse import urlsplit
from urllib.robotparser import RobotFileParser

import pytest
from django.http import QueryDict
from lxml import html
from PIL import Image

from papers import schedule
from papers.phrases.questions import Question, question_for_search
from papers.search.results import papers_matching
from tests.support.factories import publish
from tests.support.phrases import DAYS, load_estimated, publish_uses

pytestmark = pytest.mark.django_db


def page_of(client, address="/phrases/", status=200, **asked):
    response = client.get(address, asked or None)
    assert response.status_code == status
    return html.fromstring(response.content.decode())


def words(element):
    return " ".join(element.text_content().split())


def test_a_visitor_compares_phrases_and_each_point_leads_to_exactly_its_papers(client):
    publish_uses([0, 0, 0, 2, 3, 4, 9, 9, 9], of=10)
    publish(DAYS[8], ["A world model of physics."], categories=["quant-ph", "cs.LG"], settle=False)
    page = page_of(client, q="world model, World-Models, kv cache", **{"in": "cs"})
    assert words(page.find_class("finding")[0]) == (
        "“world model” rose by more than chance explains; “kv cache” appeared in no abstract."
    )
    points = page.xpath("//figure//a[@href]")
    counts = [int(re.search(r"\((\d+) of 30\)", words(point))[1]) for point in points]
    assert counts == [2, 5, 9, 16, 22, 27]
    assert [len(page_of(client, point.get("href")).find_class("card")) for point in points] == counts


def test_a_point_with_many_papers_has_pages(client):
    publish_uses([35], of=35)
    first = page_of(client, "/phrases/papers/", q="world model")
    second = page_of(client, "/phrases/papers/" + first.xpath("//a[@rel='next']/@href")[0])
    assert len({card.get("data-paper") for page in (first, second) for card in page.find_class("card")}) == 35


def test_estimated_days_are_named_and_a_range_leaves_them_out(client):
    for day in schedule.weekdays(date(2024, 1, 1), date(2024, 1, 3)):
        load_estimated(day)
    publish_uses([1, 1])
    whole = page_of(client, q="world model")
    assert "Days of 1–3 Jan 2024 are estimated" in words(whole)
    month = page_of(client, whole.xpath("//nav/a[.='Month']/@href")[0])
    assert "estimated" not in words(month) and "is in 2 of 40 new papers" in words(month)


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"q": "a1,b1,c1,d1,e1,f1"}, "at most 5 phrases, and these are 6"),
        ({"q": "dark matter axion halo search"}, "put commas between them"),
        ({"q": "agent, !!"}, "“!!” cannot be charted"),
        ({"q": ","}, "Type a phrase"),
        ({"q": "superconduct*"}, "is a search"),
        ({"q": "author:Noether"}, "is a search"),
        ({"q": "x" * 1001}, "too long"),
        ({"q": "agent", "in": "cs.XX"}, "no category, archive or field called “cs.XX”"),
        ({"q": "agent", "in": "cs math"}, "one field, archive or category at a time"),
        ({"q": "agent", "range": "2w"}, "The range is one of"),
    ],
)
def test_bad_input_is_explained_and_kept(client, asked, cause):
    page = page_of(client, status=400, **asked)
    assert cause in words(page.get_element_by_id("refusal"))
    assert page.get_element_by_id("id_q").get("value") == asked["q"]


@pytest.mark.parametrize(
    "typed", ["kv cache,agent", "kv cache; agent,", "kv cache vs. agent", 'abs:"kv cache" OR abs:"agent"']
)
def test_phrases_may_be_separated_as_people_type_them(client, typed):
    page = page_of(client, q=typed, **{"in": "computer science"})
    assert page.get_element_by_id("id_q").get("value") == "kv cache, agent"
    assert page.xpath("//option[@selected]/@value") == ["cs"]
    assert "No complete listing" in words(page)


@pytest.mark.parametrize(
    ("query", "texts"),
    [
        ("q=1,000 qubits,agent", ["1,000 qubits", "agent"]),
        ("q=2024,2025", ["2024", "2025"]),
        ("q=GPT-4, 100 qubits", ["GPT-4", "100 qubits"]),
        ("q=GPT-4&q=100 qubits", ["GPT-4", "100 qubits"]),
    ],
)
def test_a_number_keeps_its_comma_and_two_phrases_never_become_a_number(query, texts):
    typed = Question.read(QueryDict(query))
    shared = Question.read(QueryDict(urlsplit(typed.address()).query))
    assert [phrase.text for phrase in typed.phrases] == [phrase.text for phrase in shared.phrases] == texts


def test_the_empty_page_suggests_only_charts_that_have_papers(client):
    assert not page_of(client).find_class("phrase-examples")
    publish_uses([5], abstract="A galaxy.")
    assert page_of(client).xpath("//ul[@class='phrase-examples']//a/text()") == ["galaxy"]


def test_watching_a_chart_watches_its_phrases_in_its_subject(owner, owner_client):
    publish_uses([2], of=3)
    publish(DAYS[0], ["A KV cache."], settle=False)
    publish(DAYS[0], ["A KV cache."], categories=["math.AG"], settle=False)
    asked = {"q": "world model,kv cache", "in": "grp_cs"}
    owner_client.post(page_of(owner_client, **asked).find_class("watch")[0].get("action"))
    assert papers_matching(owner.watches.get().value).count() == 3
    assert "Unwatch" in words(page_of(owner_client, **asked))


def test_the_csv_has_each_listing_unsmoothed_and_phrases_stay_text(client):
    publish_uses([1, 2])
    content = client.get("/phrases/counts.csv", {"q": "=world model"}).content.decode("utf-8-sig")
    assert list(csv.reader(io.StringIO(content)))[1:] == [
        ["2025-03-03", "'=world model", "all", "1", "20", "50.0", "0"],
        ["2025-03-04", "'=world model", "all", "2", "20", "100.0", "0"],
    ]
    assert not page_of(client, q="<u>world</u>").xpath("//u")


def test_a_shared_address_names_a_picture_that_robots_may_fetch(client, settings):
    publish_uses([1, 2, 3])
    page = page_of(client, q="world model,ΛCDM")
    [address], [picture] = (
        page.xpath(f"//meta[@property='og:{name}']/@content") for name in ("url", "image")
    )
    assert picture.startswith(settings.PUBLIC_URL)
    response = client.get(urlsplit(picture)._replace(scheme="", netloc="").geturl())
    image = Image.open(io.BytesIO(response.content))
    assert (response["Content-Type"], image.format, image.size) == ("image/png", "PNG", (1200, 630))
    assert len(response.content) < 300_000
    assert (15, 92, 77) in {colour for _, colour in image.getcolors(10**6)}  # the first line's
    rules = (settings.WHITENOISE_ROOT / "robots.txt").read_text()
    robots = RobotFileParser()
    robots.parse(rules.replace("/*?", "/phrases/").splitlines())  # it knows no wildcards
    assert robots.can_fetch("Twitterbot", picture) and robots.can_fetch("Twitterbot", address)


def test_only_charts_that_are_not_cached_count_toward_the_limit(client, settings, time_machine):
    time_machine.move_to("2025-03-05 12:00", tick=False)
    settings.RATE_LIMIT_SCALE = 1 / 60
    publish_uses([1])
    statuses = [client.get("/phrases/", {"q": q}).status_code for q in ("one,two", "one,two", "three")]
    assert statuses == [200, 200, 429]
    assert [client.get("/phrases/small/", {"q": "one"}).status_code for _ in range(2)] == [200, 204]


@pytest.mark.parametrize(
    ("search", "address"),
    [
        ("world model", "/phrases/?q=world+model"),
        ('"world model" cat:CS.lg', "/phrases/?q=world+model&in=cs.LG"),
        ('abs:"world model"', "/phrases/?q=world+model"),
        ("f(R) gravity", "/phrases/?q=f%28R%29+gravity"),
        ("SU(2,1)", "/phrases/?q=SU%282,1%29"),
        ("world (model)", None),
        ('"world" "model"', None),
        ("world OR model", None),
        ("world -model", None),
        ("author:Noether", None),
        ("cat:cs.LG", None),
        ("five words are too many", None),
    ],
)
def test_a_search_of_one_phrase_has_a_chart(search, address):
    question = question_for_search(search)
    assert (question and question.address()) == address
