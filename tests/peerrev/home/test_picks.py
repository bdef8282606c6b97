from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from papers import caching
from papers.hiding import set_hidden
from papers.models import Paper
from papers.picks.models import Rating
from papers.reading import watches
from papers.reading.models import ReadMark
from peerrev.digest.subscriptions import set_frequency
from peerrev.digest.tasks import send_digests
from peerrev.feeds.keys import issue_feed_key
from peerrev.home import page as paging
from tests.support import feed_reading
from tests.support.factories import THURSDAY, TUESDAY, WEDNESDAY, api_client, publish
from tests.support.reading_pages import Page, add, set_filters
from tests.support.subjects import publish_subjects

MORE = "//a[@rel='next']"


@pytest.fixture
def tuesday(morning, taste):
    """A to F are watched, in that order. X and Y are in a category that is not."""
    for title in "YX":
        add(title, TUESDAY, "math.AG")
    for title in "FEDCBA":
        add(title, TUESDAY, "cs.DC" if title < "E" else "cs.OS")
    taste.prefers(*"XCFBEDAY", good=2)
    return morning


def read_on(page, between=lambda: None):
    titles = page.unread
    while page.tree.xpath(MORE):
        between()
        page = page.follow(MORE)
        titles += page.unread
    return titles


def test_picks_from_all_of_arxiv_open_the_page_and_come_only_once(tuesday):
    page = Page(tuesday)
    assert page.outline[:3] == ["Today’s picks", "X", "C"]
    assert page.unread == list("XCABDEF")
    assert "7 unread" in page.text
    [reason, _] = page.texts("//p[@class='why']")
    assert all(part in reason for part in ("Zoo <keeping>", "stripes hooves", "Her <own> paper"))


def test_a_saved_paper_brings_picks_on_its_subject_and_less_or_a_mute_takes_them_away(owner, owner_client):
    for paper in publish_subjects(TUESDAY)["knots"]:
        owner_client.post(f"/paper/{paper.arxiv_id}/save/")
    knots = [paper.title_text for paper in publish_subjects(WEDNESDAY)["knots"]]
    page = Page(owner_client)
    assert page.picks and set(page.picks) <= set(knots)
    assert page.press("Less", on=page.picks[0]).picks == page.picks
    assert page.picks[0] not in Page(owner_client).picks
    set_filters(owner, "knot")
    assert Page(owner_client).picks == []


def test_best_first_is_kept_and_hides_nothing(tuesday):
    Page(tuesday).switch("Best first")
    assert Page(tuesday).unread == list("XCFBEDA")
    assert Page(tuesday).switch("Best first").unread == list("XCABDEF")


@pytest.mark.parametrize("button", ["Mark all read", "Mark these 7"])
def test_marking_covers_the_picks_that_were_shown_and_no_others_take_their_place(tuesday, taste, button):
    old = Page(tuesday)
    taste.prefers(*"YAXC")
    page = old.press(button)
    assert "You are up to date" in page.text
    assert page.titles[:2] == ["X", "C"]
    assert page.press("Undo").picks == list("YAXC")


def test_picks_that_are_partly_read_stay_but_for_those_muted_or_hidden(owner, tuesday, taste):
    taste.prefers(*"XCYAB")
    Page(tuesday).press("Read to here", on="X")
    taste.prefers(*"FED")
    assert Page(tuesday).picks == list("CYAB")
    set_filters(owner, "cat:math.AG")
    set_hidden(paper=Paper.objects.get(title="A"), hidden=True)
    assert Page(tuesday).unread == list("CBDEF")


@pytest.mark.parametrize("best_first", [False, True])
@pytest.mark.parametrize("size", [1, 3, 4])
def test_paging_meets_each_paper_once_while_the_ranking_changes(
    owner, tuesday, taste, monkeypatch, best_first, size
):
    monkeypatch.setattr(paging, "PAGE_SIZE", size)
    watches.set_layout(user=owner, best_first=best_first)
    titles = read_on(Page(tuesday), lambda: taste.prefers(*reversed(taste.best), good=2))
    assert sorted(titles) == list("ABCDEFX")


def test_picks_that_begin_between_two_pages_take_no_paper_from_the_second(tuesday, taste, monkeypatch):
    monkeypatch.setattr(paging, "PAGE_SIZE", 2)
    taste.prefers()
    assert read_on(Page(tuesday), lambda: taste.prefers("D", "F")) == list("ABCDEF")


def test_marking_a_later_page_in_best_first_order_goes_on_past_the_pages_skipped(
    owner, tuesday, taste, monkeypatch
):
    monkeypatch.setattr(paging, "PAGE_SIZE", 4)
    watches.set_layout(user=owner, best_first=True)
    second = Page(tuesday).follow(MORE)
    assert second.unread == list("BEDA")
    taste.prefers(*"XCADEBF", good=2)
    assert second.press("Read to here", on="E").unread == list("AD")
    assert read_on(Page(tuesday)) == list("XCADF")


@pytest.mark.parametrize("button", ["Less", "Save"])
def test_without_scripts_a_rating_comes_back_to_the_same_page_and_the_next_has_learnt(
    owner, tuesday, taste, button
):
    watches.set_layout(user=owner, best_first=True)
    page = Page(tuesday)
    taste.prefers(*"YADEBFCX", good=2)
    after = page.press(button, on="X")
    assert after.unread == page.unread
    assert after.texts("//article[h3='X']//*[@aria-pressed='true']")[0].startswith(button)
    assert Page(tuesday).unread == list("YADEBFC")


def test_a_second_press_of_more_takes_it_back(tuesday):
    page = Page(tuesday).press("More", on="A")
    assert Rating.objects.get().value == 1
    page.press("More", on="A")
    assert not Rating.objects.exists()


def test_missed_days_have_their_own_picks(tuesday, taste, monkeypatch):
    monkeypatch.setattr(paging, "PAGE_SIZE", 2)
    for title in "QP":
        add(title, WEDNESDAY)
    taste.prefers(*"QXC")
    page = Page(tuesday)
    assert page.unread == ["Q", "P"]
    assert read_on(page.follow("//a[starts-with(normalize-space(), '2 more picks')]")) == list("QXC")


def test_a_reader_with_a_library_and_no_watches_gets_picks(owner_client, taste):
    add("Zebra", categories="math.AG")
    assert "What do you read?" in Page(owner_client).text
    taste.prefers("Zebra")
    page = Page(owner_client)
    assert page.picks == ["Zebra"]
    assert "You are up to date" in page.press("Mark all read").text


def test_a_reader_without_picks_is_invited_or_told_why(tuesday, taste):
    ReadMark.objects.update(made_at=timezone.now() - timedelta(days=1))
    taste.prefers("A", good=0)
    assert "No picks today" in Page(tuesday).text
    taste.prefers()
    page = Page(tuesday)
    assert len(page.texts("//*[@id='invitation']")) == 1 and "Best first" not in page.text


def test_the_compact_view_is_kept_and_names_the_last_author_and_a_watched_one(owner, morning):
    add("Many", TUESDAY, authors=("Ann First", "Bo Second", "Zoë Friend", "Cy Fourth", "Di Last"))
    add("Few", TUESDAY, authors=("Ann First", "Di Last"))
    watches.watch_author(user=owner, name="Zoe Friend")
    Page(morning).switch("Compact")
    page = Page(morning)
    names = page.texts("//*[@data-unread]//p[@class='names']")
    assert names == ["Ann First, Di Last", "Ann First … Zoë Friend … Di Last"]
    assert page.texts("//p[@class='names']/b") == ["Zoë Friend"]


def test_reasons_and_ratings_enter_no_cache(owner, tuesday):
    Page(tuesday).press("Less", on="A")
    tuesday.get(f"/feeds/{issue_feed_key(user=owner)}/atom/")
    kept = repr(caching._store._items)
    assert "data-paper" in kept
    assert "Zoo" not in kept and 'value="0"' not in kept and "/feeds/" not in kept
    assert "private" in tuesday.get("/")["Cache-Control"]


def test_more_picks_and_days_take_no_more_queries(owner, tuesday, taste, monkeypatch):
    def queries():
        tuesday.get("/")
        with CaptureQueriesContext(connection) as made:
            tuesday.get("/")
        return sum("title" not in query["sql"] for query in made)  # the stand-in's own name the title

    watches.set_layout(user=owner, best_first=True, compact=True)
    few = queries()
    for day in (WEDNESDAY, THURSDAY):
        for title in "PQR":
            add(title, day)
    taste.prefers(*"PQXCAB")
    assert queries() == few


def test_the_api_adds_picks_and_an_order_and_keeps_its_groups_whole(owner, tuesday):
    api, ids = api_client(owner), dict(Paper.objects.values_list("arxiv_id", "title"))
    [day] = api.get("/api/v1/me/papers/").json()["results"]
    assert [(pick["title"], pick["because"]["words"][0]) for pick in day["picks"]] == [
        ("X", "stripes"),
        ("C", "stripes"),
    ]
    assert [paper["title"] for group in day["groups"] for paper in group["papers"]] == list("ABCDEF")
    assert [ids[each] for each in day["order"]] == list("XCABDEF")
    [day] = api.get("/api/v1/me/papers/?order=best").json()["results"]
    assert [ids[each] for each in day["order"]] == list("XCFBEDA")
    api.put(f"/api/v1/me/read/{TUESDAY}/")
    assert Page(tuesday).unread == []


def test_her_feed_follows_her_picks_and_order_and_names_no_paper_of_hers(owner, tuesday, taste, client):
    address = f"/feeds/{issue_feed_key(user=owner)}/atom/"
    watches.set_layout(user=owner, best_first=True)
    assert feed_reading.titles(client, address) == ["[Pick] X", "[Pick] C", *"FBEDA", "Monday"]
    first = client.get(address)
    assert "Zoo &amp;lt;keeping&amp;gt;" in first.text and "Her " not in first.text
    taste.prefers("Y")
    assert client.get(address, headers={"If-None-Match": first["ETag"]}).status_code == 200


@pytest.mark.parametrize(("best_first", "order"), [(False, "XCABDEF"), (True, "XCFBEDA")])
def test_the_digest_opens_with_picks_and_keeps_her_order(
    agent, owner, tuesday, mailoutbox, best_first, order
):
    publish(TUESDAY, ["Filler."], categories=["hep-th"])
    watches.set_layout(user=owner, best_first=best_first)
    set_frequency(user=owner, frequency="daily")
    send_digests()
    [message] = mailoutbox
    assert "2 picks and 5 more papers for you" in message.subject
    assert [line for line in message.body.splitlines() if len(line) == 1] == list(order)
    assert "Picked for Zoo <keeping>: stripes, hooves." in message.body
    assert "Like “Her &lt;own&gt; paper”" in message.alternatives[0].content
