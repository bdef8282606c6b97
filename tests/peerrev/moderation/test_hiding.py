"""A hidden paper is gone from everywhere that it showed, cached pages included, and comes back."""

import json
from datetime import timedelta

import pytest
from django.test import Client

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
from peerrev.feeds.keys import issue_feed_key
from tests.support.desk import act, text_of
from tests.support.factories import TUESDAY, buy, publish, record

ID, TITLE = "2503.99999", "Quokka"
ABSTRACT = "An agent meets a sheaf of wombat burrows under eucalyptus."

PUBLIC = [
    "/",
    "/papers/",
    "/papers/cs.DC/",
    f"/papers/cs.DC/{TUESDAY}/",
    "/papers/cs.DC+cs.OS/",
    "/papers/atom/",
    "/papers/cs.DC/atom/",
    f"/paper/{ID}/",
    f"/paper/{ID}/bibtex/",
    "/paper/2503.99998/",  # as a related paper
    "/search/?q=wombat",
    f"/search/?q={ID}",
    "/search/atom/?q=wombat",
    "/words/agent/",
    "/words/agent/atom/",
    "/api/v1/papers/",
    "/api/v1/papers/?q=wombat",
    f"/api/v1/papers/?category=cs.DC&day={TUESDAY}",
    f"/api/v1/papers/{ID}/",
    f"/api/v1/papers/{ID}/bibtex/",
    "/api/v1/search/?q=wombat",
    "/api/v1/words/agent/papers/",
]
WITH_A_TOKEN = ["/api/v1/me/papers/", "/api/v1/library/"]
PERSONAL = [
    "/",
    f"/day/{TUESDAY}/",
    "/library/",
    "/library/?q=wombat",
    "/library/export.bib",
    "/library/export.csv",
    f"/portfolio/royalties/{TUESDAY}/",
    "/market/propose/?word=sheaf",
    f"/report/paper/{ID}/",
]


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


def test_it_leaves_every_page_feed_and_export_and_returns(paper, desk, owner, owner_client, owner_api):
    feed = f"/feeds/{issue_feed_key(user=owner)}/atom/"
    places = [(Client(), address) for address in [*PUBLIC, feed]]
    places += [(owner_client, address) for address in PERSONAL]
    places += [(owner_api, address) for address in WITH_A_TOKEN]

    def showing():
        pages = [(address, client.get(address, follow=True).getvalue()) for client, address in places]
        pages.append(("export", owner_client.post("/accounts/export/").getvalue()))
        return [address for address, page in pages if TITLE.encode() in page or b"An agent meets" in page]

    everywhere, cash = [*PUBLIC, feed, *PERSONAL, *WITH_A_TOKEN, "export"], cash_of(owner)
    assert showing() == everywhere
    act(desk, paper, "hide")
    assert showing() == []
    assert json.loads(owner_client.post("/accounts/export/").getvalue())["library"][0]["note"] == "To read."
    act(desk, paper, "restore")
    assert (showing(), cash_of(owner)) == (everywhere, cash)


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
