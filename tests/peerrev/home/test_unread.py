from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from papers.imports.storing import store_records
from papers.reading import unread, watches
from papers.reading.models import ReadMark
from papers.reading.templatetags.reading import day_links
from peerrev.home import page as paging
from tests.support.factories import FRIDAY, MONDAY, PASSWORD, THURSDAY, TUESDAY, WEDNESDAY, record
from tests.support.reading_pages import Page, add, set_filters, watch

DC, OS = "Distributed Computing", "Operating Systems"
MORE = "//a[@rel='next']"


def test_a_new_watch_starts_with_the_latest_listing_unread(owner, owner_client):
    add("Old")
    add("Latest", TUESDAY)
    watch(owner, "cs.DC")
    page = Page(owner_client)
    assert page.outline == [DC, "Latest", "---", DC, "Old"]
    assert "Before you began to watch" in page.text


def test_after_two_weeks_away_every_missed_day_is_above_the_line(morning):
    days = [MONDAY + timedelta(days=number) for number in (1, 2, 3, 4, 7, 8, 9, 10, 11, 14)]
    for day in days:
        add(str(day), day)
    page = Page(morning)
    assert page.unread == [str(day) for day in reversed(days)]
    assert page.outline[-4:] == [str(TUESDAY), "---", DC, "Monday"]
    assert "10 unread, from 10 listings" in page.text
    assert "You stopped here" in page.text


def test_a_paper_that_arrives_late_for_a_day_already_read_is_unread(morning):
    store_records([record("2503.00001", title="Late")])
    assert Page(morning).outline == [DC, "Late", "---", DC, "Monday"]


def test_a_paper_that_arrives_while_the_page_is_open_is_not_marked(morning):
    store_records([record(f"2503.0000{number}", title="Seen", day=TUESDAY) for number in (1, 3)])
    page = Page(morning)
    store_records([record("2503.00002", title="Unseen", day=TUESDAY)])
    assert page.press("Mark all read").unread == ["Unseen"]


def test_a_new_watch_is_unread_on_a_day_that_was_marked(owner, morning):
    add("Maths", categories="math.AG")
    watch(owner, "math.AG")
    assert Page(morning).unread == ["Maths"]


def test_a_new_search_does_not_take_papers_off_the_unread(owner, morning):
    add("Zebra", TUESDAY)
    add("Later", WEDNESDAY)
    watches.watch_search(user=owner, query="zebra")
    assert Page(morning).unread == ["Later", "Zebra"]


def test_a_watch_or_a_day_is_marked_alone_and_each_can_be_taken_back(morning):
    add("Tuesday", TUESDAY)
    add("Nodes", WEDNESDAY)
    add("Kernels", WEDNESDAY, "cs.OS")
    Page(morning).press(f"Mark read: {OS}")
    page = Page(morning)
    assert page.unread == ["Nodes", "Tuesday"]
    page = page.press("Mark day read: Tuesday")
    assert page.unread == ["Nodes"]
    page = page.press("Undo")
    assert page.unread == ["Nodes", "Tuesday"]
    assert page.press("Mark unread: Wednesday").unread == ["Nodes", "Kernels", "Tuesday"]


def test_the_margin_counts_each_unread_paper_once_and_leads_to_them(morning):
    add("Both", TUESDAY, "cs.OS cs.DC")
    add("Kernels", WEDNESDAY, "cs.OS")
    listing = Page(morning, "/papers/math.AG/")
    assert listing.texts("//*[@id='watching']/p") == [f"{DC} none unread", f"{OS} 2 unread in {OS}"]
    assert listing.follow("//a[@class='unread-count']").titles == ["Kernels", "Both"]


def test_one_readers_marks_are_not_anothers(morning, other, client):
    watch(other, "cs.DC+cs.OS")
    client.force_login(other)
    assert (Page(morning).unread, Page(client).unread) == ([], ["Monday"])


def test_catching_up_by_day_goes_on_to_the_next_unread_day_and_then_home(morning):
    add("Tuesday", TUESDAY)
    add("Elsewhere", WEDNESDAY, "math.AG")
    add("Thursday", THURSDAY)
    page = Page(morning, f"/day/{TUESDAY}/").press("Mark this one read")
    assert page.url == f"/day/{THURSDAY}/"
    assert "You are up to date" in page.press("Mark all read").text


@pytest.mark.parametrize("size", [1, 2, 3, 5])
def test_paging_meets_each_paper_once_and_every_muted_day(owner, morning, monkeypatch, size):
    for number in range(8):
        add(f"Paper {number}", (TUESDAY, THURSDAY)[number % 2], ("cs.DC", "cs.OS")[number % 3 == 0])
    add("Blockchain", WEDNESDAY)
    set_filters(owner, "blockchain")
    Page(morning).press(f"Mark read: {DC}, Thursday")
    monkeypatch.setattr(paging, "PAGE_SIZE", size)
    monkeypatch.setattr(paging, "READ_BELOW_UNREAD", 1)
    pages = [Page(morning)]
    while pages[-1].tree.xpath(MORE):
        pages.append(pages[-1].follow(MORE))
    unread_first = [f"Paper {number}" for number in (3, 4, 2, 6, 0, 7, 5, 1)]
    assert [title for page in pages for title in page.titles] == [*unread_first, "Monday"]
    assert sum("1 muted" in page.text for page in pages) == 1
    assert sum(page.outline.count("---") for page in pages) == 1


def test_marking_a_page_goes_on_and_leaves_a_skipped_page_unread(morning, monkeypatch):
    monkeypatch.setattr(paging, "PAGE_SIZE", 2)
    for title in "FEDCBA":
        add(title, TUESDAY)
    assert Page(morning).follow(MORE).press("Mark these 2 read and go on").unread == ["E", "F"]
    assert Page(morning).press("Mark these 2 read and go on").unread == ["E", "F"]


def test_a_jump_link_reaches_a_watch_on_a_later_page(morning, monkeypatch):
    monkeypatch.setattr(paging, "PAGE_SIZE", 2)
    for category in ("cs.DC", "cs.DC", "cs.DC", "cs.OS"):
        add(category, TUESDAY, category)
    page = Page(morning)
    assert page.texts("//p[@class='jumps']/a") == [f"{DC} 3", f"{OS} 1"]
    assert page.follow("//p[@class='jumps']/a[2]").unread == ["cs.OS"]


def test_listings_older_than_the_recent_ones_are_not_unread_but_can_be_reached(morning, monkeypatch):
    monkeypatch.setattr(unread, "RECENT_LISTINGS", 2)
    for day in (TUESDAY, THURSDAY, FRIDAY):
        add(f"{day:%A}", day)
    page = Page(morning)
    assert page.titles == ["Friday", "Thursday"]
    older = page.follow(MORE)
    assert (older.titles, older.unread) == (["Tuesday"], [])
    page.press("Mark all read")
    assert not ReadMark.objects.filter(day=MONDAY).exists()


@pytest.mark.parametrize("url", ["/", "/papers/cs.DC+cs.OS/"])
def test_more_days_and_watches_take_no_more_queries(owner, morning, url):
    def queries():
        with CaptureQueriesContext(connection) as made:
            morning.get(url)
        return len(made)

    add("Tuesday", TUESDAY)
    few = queries(), queries()
    watch(owner, "cs.PF+math.AG")
    for day in (WEDNESDAY, THURSDAY, FRIDAY):
        for category in ("cs.DC", "cs.OS", "cs.PF", "math.AG"):
            add("More", day, category)
    assert (queries(), queries()) == few


@pytest.mark.parametrize(
    "values",
    [
        {},
        {"stretch": "\0"},
        {"stretch": "unread_2025-03-03_0_1 unread_2025-13-03_0_0", "through": "1"},
        {"stretch": "unread_2025-03-03_0_1 unread_2025-03-03_0_0", "through": "many"},
        {"down_to": "end", "shown": "forged:by:hand"},
        {"undo": "yesterday"},
        {"undo": "0001-01-01T00:00+23:00"},
        {"undo": "2025-01-01T00:00+23:00"},
        {"unread": "2025-02-30"},
    ],
)
def test_a_garbled_press_changes_nothing(morning, values):
    assert morning.post("/mark-read/", values).status_code in (302, 400)
    assert ReadMark.objects.count() == 1


def test_marking_with_an_expired_sign_in_leads_back_to_the_papers(morning, client):
    sign_in = client.post("/mark-read/", {"unread": str(MONDAY)}).url
    page = client.post(sign_in, {"login": "owner", "password": PASSWORD}, follow=True)
    assert "You are up to date" in page.text


def test_the_links_to_unread_days_gain_their_year_at_new_year(time_machine):
    for now, name in ("2025-12-31 12:00", "Mon 3 Mar"), ("2026-01-01 12:00", "Mon 3 Mar 2025"):
        time_machine.move_to(now)
        assert day_links([(MONDAY, 1)]) == [("/day/2025-03-03/", name, "1")]
