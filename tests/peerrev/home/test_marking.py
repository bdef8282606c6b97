"""A marking covers what its page showed, whatever has happened since, and can be undone on the spot."""

from datetime import timedelta

import pytest

from papers.reading import watches
from papers.reading.models import ReadMark
from peerrev.home import page as paging
from tests.support.factories import THURSDAY, TUESDAY, WEDNESDAY, buy
from tests.support.reading_pages import Page, add, set_filters

MORE = "//a[@rel='next']"


@pytest.mark.parametrize("change", ["reorder", "unwatch"])
def test_a_watch_is_marked_whatever_became_of_the_others(owner, morning, change):
    add("Nodes", TUESDAY)
    add("Kernels", TUESDAY, "cs.OS")
    old, (first, second) = Page(morning), watches.watches_of(owner)
    if change == "reorder":
        watches.move_up(watch=second)
    else:
        watches.unwatch(watch=first)
    assert old.press("Mark read: Distributed").unread == ["Kernels"]


@pytest.mark.parametrize("button", ["Mark these 2", "Mark all read", "Mark read: Distributed"])
def test_what_was_muted_when_the_page_was_made_is_not_marked(owner, morning, button):
    for title in ("Last", "Blockchain", "First"):
        add(title, TUESDAY)
    set_filters(owner, "blockchain")
    old = Page(morning)
    set_filters(owner)
    assert old.press(button).unread == ["Blockchain"]


def test_a_word_bought_since_brings_no_more_papers_into_a_marking(agent, owner, morning):
    add("Agents", TUESDAY, abstract="Many agents.")
    add("Tori", TUESDAY, abstract="A torus.")
    buy(owner, agent, 1)
    old = Page(morning, "/?show=held")
    buy(owner, "torus", 1)
    assert old.press("Mark all read").unread == ["Tori"]


def test_a_page_that_no_longer_knows_how_much_it_would_mark_says_so(morning):
    add("Nodes", TUESDAY)
    add("Kernels", TUESDAY, "cs.OS")
    add("Later", WEDNESDAY)
    old = Page(morning).press("Mark read: Distributed Computing, Tuesday")
    Page(morning).press("Undo")
    page = old.press("Mark all read")
    assert "out of date, so nothing was marked" in page.text
    assert page.unread == ["Later", "Nodes", "Kernels"]


def test_marking_a_day_unread_leaves_what_was_marked_since(morning):
    old = Page(morning)
    add("Late")
    Page(morning).press("Mark all read")
    assert old.press("Mark unread").unread == ["Monday"]


def test_a_second_press_leaves_one_marking_and_a_second_undo_takes_back_no_other(morning):
    add("Tuesday", TUESDAY)
    page = Page(morning)
    marked = [page.press("Mark all read") for _ in range(2)][-1]
    assert ReadMark.objects.filter(day=TUESDAY).count() == 1
    assert [marked.press("Undo").unread for _ in range(2)] == [["Tuesday"]] * 2


def test_any_paper_marks_the_page_down_to_itself_and_undo_stands_in_its_place(morning, time_machine):
    for title in "DCBA":
        add(title, TUESDAY)
    page = Page(morning).press("Read to here", on="B")
    assert page.unread == ["C", "D"]
    assert page.texts("//*[@id='just-marked'][following::article[h3='C']]") == ["Marked 2 read · Undo"]
    assert page.press("Undo").unread == ["A", "B", "C", "D"]
    time_machine.move_to(ReadMark.objects.get().made_at + timedelta(hours=1))
    assert Page(morning).texts("//*[@id='just-marked']") == []


def test_undo_leads_back_to_the_page_or_the_day_that_was_marked(morning, monkeypatch):
    monkeypatch.setattr(paging, "PAGE_SIZE", 2)
    for title in "FEDCBA":
        add(title, THURSDAY)
    add("Tuesday", TUESDAY)
    assert Page(morning).follow(MORE).press("Mark these 2").press("Undo").unread == ["C", "D"]
    assert Page(morning, f"/day/{TUESDAY}/").press("Mark all read").press("Undo").unread == ["Tuesday"]
