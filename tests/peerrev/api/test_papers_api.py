import json

import pytest

from papers.hiding import set_hidden
from papers.imports.storing import store_records
from papers.models import Paper
from papers.reading.models import ReadMark
from papers.records import Kind
from tests.support.factories import MONDAY, TUESDAY, record

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def papers(db):
    store_records(
        [
            record("cs/9808001", title="On $x$", abstract="Gossip spreads.", authors=r"Zo\"e Example"),
            record("2503.00002", day=TUESDAY, categories=["cs.LG", "cs.DC"], abstract="Gossip stops."),
            record("2503.00003", day=TUESDAY, categories=["math.AG"]),
            record("2401.00004", day=TUESDAY, kind=Kind.REPLACEMENT, version=2),
        ]
    )


def ids(client, address):
    page = client.get(address).json()
    return [paper["id"] for paper in page["results"]] + (ids(client, page["next"]) if page["next"] else [])


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("papers/?limit=1&category=&day=&q=", ["2503.00003", "2503.00002", "cs/9808001"]),
        ("papers/?category=CS.dc", ["2503.00002", "cs/9808001"]),
        ("papers/?category=cs.LG+math.AG", ["2503.00003", "2503.00002"]),
        (f"papers/?day={MONDAY}", ["cs/9808001"]),
        ("papers/?q=gossip -stops", ["cs/9808001"]),
        ("papers/?kind=Replacement", ["2401.00004"]),
        ("search/?q=gossip&limit=1", ["2503.00002", "cs/9808001"]),
        (f"search/?q=gossip&since={TUESDAY}", ["2503.00002"]),
    ],
)
def test_filters_and_cursors(client, query, expected):
    assert ids(client, f"/api/v1/{query}") == expected


def test_a_paper_is_found_by_any_spelling_until_it_is_hidden(client):
    paper = client.get("/api/v1/papers/arXiv:cs/9808001v1/").json()
    assert (paper["title"], paper["authors"], paper["day"]) == ("On $x$", ["Zoë Example"], str(MONDAY))
    assert "<math" in paper["title_html"]
    assert "cs/9808001" in client.get("/api/v1/papers/cs/9808001/bibtex/").json()["bibtex"]
    set_hidden(paper=Paper.objects.get(arxiv_id="cs/9808001"), hidden=True)
    assert client.get("/api/v1/papers/cs/9808001/").json()["code"] == "not_found"


def test_listings_count_each_kind(client):
    first = client.get("/api/v1/listings/?category=cs.DC&limit=1").json()
    assert first["results"] == [
        {"day": str(TUESDAY), "state": "partial", "new": 0, "cross_listed": 1, "replaced": 1}
    ]
    assert [day["day"] for day in client.get(first["next"]).json()["results"]] == [str(MONDAY)]


@pytest.mark.parametrize(
    ("query", "field"), [("day=03/04/2025", "day"), ("category=cs.ZZ", "category"), ("cursor=x", "cursor")]
)
def test_a_bad_parameter_is_named(client, query, field):
    response = client.get(f"/api/v1/papers/?{query}")
    assert (response.status_code, response.json()["code"]) == (400, "invalid")
    assert list(response.json()["fields"]) == [field]


def test_watching_reading_and_saving(owner_api):
    def send(method, address, body=None):
        return owner_api.generic(method, f"/api/v1/{address}", json.dumps(body or {}), "application/json")

    [watch] = send("POST", "watches/", {"category": "cs.dc"}).json()["results"]
    assert send("PATCH", "me/", {"mutes": ["spreads"], "digest": "daily"}).json()["digest"] == "daily"
    tuesday = owner_api.get("/api/v1/me/papers/").json()
    assert [paper["id"] for paper in tuesday["results"][0]["groups"][0]["papers"]] == ["2503.00002"]
    assert owner_api.get(tuesday["next"]).json()["results"][0]["muted"] == 1
    send("PUT", f"me/read/{TUESDAY}/")
    assert ReadMark.objects.get().papers == [Paper.objects.get(arxiv_id="2503.00002").id]
    assert send("DELETE", f"watches/{watch['id']}/").status_code == 204

    send("PUT", "library/cs/9808001/", {"note": "For the seminar"})
    assert send("PUT", "library/cs/9808001/").json()["note"] == "For the seminar"
    [saved] = owner_api.get("/api/v1/library/?q=seminar").json()["results"]
    assert saved["paper"]["id"] == "cs/9808001"
    send("DELETE", "library/cs/9808001/")
    assert owner_api.get("/api/v1/library/").json() == {"results": [], "next": None}
