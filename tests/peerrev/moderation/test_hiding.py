"""A hidden paper is gone from everywhere that it showed, cached pages included, and comes back."""

import json
import re
from datetime import timedelta

import pytest
from django.db import transaction

from market.players.portfolios import cash_of
from market.proposals import trends
from market.proposals.models import Trend
from papers import taxonomy
from papers.imports.storing import store_records
from papers.library.saving import save_paper
from papers.models import Paper
from papers.reading.watches import watch_subjects
from peerrev.digest.subscriptions import set_frequency
from peerrev.digest.tasks import send_digests
from tests.peerrev.routes.expectations import EXPECTATIONS, get
from tests.peerrev.routes.test_every_route import PRIVATE, ask, cast, furnish
from tests.support.desk import act, text_of
from tests.support.factories import TUESDAY, buy, publish, record

ID, TITLE = "2503.99999", "Quokka"
ABSTRACT = "An agent meets a sheaf of wombat burrows under eucalyptus."

# The route inventory has one address a route. These ask some of its routes for more.
VARIANTS = [
    *get(None, "/paper/2503.99998/ /api/v1/papers/2503.99998/related/ /search/?q={paper} /library/?q=agent"),
    *get(None, "/api/v1/papers/?q=agent /market/propose/?word=sheaf /report/paper/{paper}/"),
    ("POST", "/accounts/export/", {}, None),
]
# Or the walk would prove nothing.
SURE_TO_SHOW = """/ /papers/ /paper/{paper}/ /paper/{paper}/authors/ /paper/2503.99998/ /papers/atom/
    /feeds/{feed}/atom/ /search/?q=agent /words/agent/ /library/ /library/export.csv /accounts/export/
    /portfolio/royalties/{day}/ /market/propose/?word=sheaf /api/v1/me/papers/ /api/v1/words/agent/papers/"""
MAY_FILTER_BY_HIDDEN = {"papers/models.py", "papers/hiding.py", "peerrev/moderation/admin/papers.py"}


@pytest.fixture
def paper(agent, owner):
    buy(owner, agent, 10)
    watch_subjects(user=owner, subjects=[taxonomy.subject("cs.DC")])
    twin = record("2503.99998", day=TUESDAY, abstract=ABSTRACT.replace("An agent", "Nobody"))
    store_records([twin, record(ID, day=TUESDAY, title=TITLE, abstract=ABSTRACT)])
    publish(TUESDAY, [], of=8)
    paper = Paper.objects.get(arxiv_id=ID)
    save_paper(user=owner, paper=paper, note="To read.")
    return paper


def test_it_leaves_every_route_and_returns(agent, owner, other, desk, settings):
    settings.RATE_LIMIT_SCALE = 0
    store_records([record("2503.99998", abstract=ABSTRACT)])  # to which it is related
    names, clients = furnish(owner, other, agent), cast(owner, other)
    watch_subjects(user=owner, subjects=[taxonomy.subject("cs.DC")])
    text = {"title": TITLE, "abstract": f"{ABSTRACT} {TITLE}", "authors": (f"Ann {TITLE}",)}
    store_records([record(names["paper"], day=TUESDAY, **text)])
    paper, cash = Paper.objects.get(id=names["key"]), cash_of(owner)
    routes = [route[:3] for route in EXPECTATIONS + VARIANTS if not route[1].startswith("/admin/")]

    def shows(role, method, address, body):
        with transaction.atomic():
            answer = ask(clients[role], method, address.format(**names), body)
            page = answer.getvalue()
            transaction.set_rollback(True)
        return TITLE.lower().encode() in page.lower()

    places = [(role, *route) for role in ("visitor", "owner") for route in routes]
    showing = [place for place in places if shows(*place)]
    assert set(SURE_TO_SHOW.split()) - {address for _, _, address, _ in showing} == set()
    act(desk, paper, "hide")
    assert [place for place in places if shows(*place)] == []
    assert json.loads(clients["owner"].post("/accounts/export/").getvalue())["library"][0]["note"] == PRIVATE
    act(desk, paper, "restore")
    assert [place for place in showing if not shows(*place)] == []
    assert cash_of(owner) == cash


def test_no_query_has_its_own_way_of_leaving_it_out(settings):
    """They go through `papers.models.visible`. Reading a paper's `.is_hidden`, to explain a gap, is fine."""
    own_way = re.compile(r"is_hidden=|(WHERE|AND|NOT) (\w+\.)?is_hidden")
    sources = (
        file
        for app in ("accounts", "market", "papers", "peerrev")
        for file in (settings.ROOT / app).rglob("*.py")
    )
    found = {
        file.relative_to(settings.ROOT).as_posix()
        for file in sources
        if own_way.search(file.read_text("utf-8"))
    }
    assert found == MAY_FILTER_BY_HIDDEN


def test_it_leaves_the_counts(paper, desk, client, owner_client):
    def pages():
        return [
            text_of(client.get(f"/papers/cs.DC/{TUESDAY}/")),
            text_of(owner_client.get(f"/day/{TUESDAY}/")),
            text_of(client.get("/search/?q=wombat")),
        ]

    for page, count in zip(pages(), ["10 new", "10 unread", "2 papers"], strict=True):
        assert count in page
    act(desk, paper, "hide")
    for page, count in zip(pages(), ["9 new", "9 unread", "1 paper"], strict=True):
        assert count in page


@pytest.mark.parametrize("is_hidden", [False, True])
def test_it_leaves_the_digest(paper, desk, owner, mailoutbox, is_hidden):
    set_frequency(user=owner, frequency="daily")
    if is_hidden:
        act(desk, paper, "hide")
    send_digests()
    assert (TITLE in mailoutbox[0].message().as_string()) != is_hidden


def test_it_stops_being_a_trends_example(agent, desk, client):
    for days in (1, 2, 3, 6, 7, 8, 9, 10, 13, 14):
        day = TUESDAY + timedelta(days=days)
        text = {"title": f"{TITLE} and wombat", "abstract": "A wombat."}
        if days > 7:
            store_records([record(day=day, authors=(f"Ann {name}{days}",), **text) for name in "ABCD"])
        publish(day, [], of=10, settle=False)
    trends.refresh()
    examples = Paper.objects.filter(id__in=Trend.objects.get(form="wombat").example_ids)
    assert TITLE in client.get("/market/trends/").text
    for example in examples:
        act(desk, example, "hide")
    page = client.get("/market/trends/").text
    assert "wombat" in page and TITLE not in page
