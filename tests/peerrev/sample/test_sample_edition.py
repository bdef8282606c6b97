import pytest
from lxml import html

from market.models import Settlement, Trade, WordPrice
from papers.models import Paper
from peerrev.operations.auditing import audit_findings
from peerrev.sample import edition, listings, players
from tests.support.calls import call
from tests.support.market_pages import main, table, texts
from tests.support.reading_pages import Page


@pytest.fixture
def sample(db, settings):
    settings.SAMPLE = True
    edition.build_if_missing()


def test_the_held_back_listings_pay_most_words_and_move_no_price_absurdly(sample, client):
    assert (Settlement.objects.count(), Trade.objects.exists()) == (8, True)
    for _ in range(5):
        client.post("/sample/publish/")
    assert (Settlement.objects.count(), Paper.objects.count(), listings.next_listing()) == (12, 120, None)
    for settlement in Settlement.objects.order_by("-day")[:4]:
        moves = WordPrice.objects.filter(settlement=settlement)
        assert moves.filter(used_by__gt=0).count() >= 26
        assert all(abs(move.price / move.price_before - 1) < 0.15 for move in moves)
    assert audit_findings() == []


def test_picks_stay_unread_when_the_next_listing_is_published(sample, owner_client):
    for paper in Paper.objects.order_by("id")[:8]:
        owner_client.post(f"/paper/{paper.arxiv_id}/save/")
    before = Page(owner_client).unread
    owner_client.post("/sample/publish/")
    assert before and set(before) < set(Page(owner_client).unread)


def test_a_double_click_or_another_site_publishes_nothing_more(sample, client):
    for _ in range(2):
        client.post("/sample/publish/", {"number": 9})
    assert client.post("/sample/publish/", headers={"Origin": "https://elsewhere.example"}).status_code == 403
    assert listings.next_listing() == 10


def test_pages_say_that_it_is_invented_and_never_link_to_arxiv(sample, client):
    client.post("/accounts/login/", {"login": players.MODERATOR, "password": players.moderator_password()})
    assert client.get("/admin/").status_code == 200
    paper = Paper.objects.first().get_absolute_url()
    for address in ("/", "/papers/", paper, "/words/agent/", "/portfolio/", "/nowhere/"):
        page = client.get(address, follow=True).text
        assert "invented" in html.fromstring(page).find_class("sample-banner")[0].text_content()
        assert "arxiv.org" not in page


def test_a_real_site_has_no_publish_button(agent, client):
    assert client.post("/sample/publish/").status_code == 404
    assert "Publish the next listing" not in client.get("/papers/").text


def test_a_newcomer_who_saves_one_paper_has_picks_on_its_subject_at_once(sample, owner_client):
    saved = Paper.objects.get(title="The Dusty Torus Is Neither")
    owner_client.post(f"/paper/{saved.arxiv_id}/save/")
    first = html.fromstring(owner_client.get("/", follow=True).text).xpath("//article[@data-paper]")[0]
    assert Paper.objects.get(arxiv_id=first.get("data-paper")).primary_category == "astro-ph.GA"
    assert saved.title in first.text_content()


def test_a_newcomer_finds_callers_ranked_and_sees_each_of_her_calls_decided(sample, owner, owner_client):
    assert len(table(owner_client.get("/calls/ranking/"))) == 3
    assert len(texts(owner_client.get("/calls/"), "//*[@class='call-offers']/li")) == 3
    for number, phrase in [(9, "world model"), (12, "agent")]:
        call(owner, phrase)
        for _ in range(2):
            owner_client.post("/sample/publish/", {"number": number, "until": "decided"})
        assert f"Your call on “{phrase}” was " in main(owner_client.get("/calls/"))
        assert not owner.player.calls.open().exists()
    # The second outlasted the written listings, and the repeats stop with it.
    assert (Settlement.objects.count(), Paper.objects.count(), listings.next_listing()) == (14, 140, None)
    assert "All its listings are out" in owner_client.get("/calls/").text
    assert audit_findings() == []
