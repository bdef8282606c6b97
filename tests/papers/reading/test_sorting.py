from dataclasses import replace

from papers.hiding import set_hidden
from papers.imports.storing import store_records
from papers.models import Paper
from papers.reading import watches
from papers.records import Kind
from peerrev.home.queries import papers_for
from tests.support.factories import MONDAY, TUESDAY, WEDNESDAY, buy
from tests.support.reading_pages import Page, add, set_filters, watch


def groups(user, day=MONDAY):
    return {
        group.watch.name: [card.paper.title for card in group.cards]
        for each in papers_for(user, first=day)
        for group in each.groups
    }


def test_a_paper_comes_once_under_the_category_where_it_is_new(owner):
    add("Both", categories="cs.OS cs.DC")
    add("Guest", categories="cs.LG cs.OS cs.DC")
    add("Own")
    add("Elsewhere", categories="math.AG")
    watch(owner, "cs.DC+cs.OS")
    assert groups(owner) == {"Distributed Computing": ["Own", "Guest"], "Operating Systems": ["Both"]}


def test_a_category_comes_before_its_field_and_an_author_before_both(owner):
    add("Category")
    add("Field", categories="cs.LG")
    add("Friend", authors=("Zoë Friend",))
    add("Friend abroad", categories="math.AG", authors=("Zoë Friend",))
    watch(owner, "grp_cs+cs.DC")
    watches.watch_author(user=owner, name="Zoe Friend")
    assert groups(owner) == {
        "Computer Science": ["Field"],
        "Distributed Computing": ["Category"],
        "By Zoe Friend": ["Friend abroad", "Friend"],
    }


def test_the_switches_decide_about_cross_lists_and_replacements(owner):
    old = add("Revised")
    store_records([replace(old, day=TUESDAY, kind=Kind.REPLACEMENT, version=2)])
    add("Guest", TUESDAY, "cs.LG cs.DC")
    watch(owner, "cs.DC")
    assert groups(owner, TUESDAY) == {"Distributed Computing": ["Guest"]}
    set_filters(owner, cross_lists=False, replacements=True)
    assert groups(owner, TUESDAY) == {"Distributed Computing": ["Revised"]}


def test_a_range_of_days_comes_newest_first_and_can_be_cut_short(owner):
    for day in (MONDAY, TUESDAY, TUESDAY, WEDNESDAY):
        add("Paper", day)
    watch(owner, "cs.DC")
    days = papers_for(owner, first=MONDAY, last=TUESDAY, per_group=1)
    assert [(day.day, len(day.cards), day.count) for day in days] == [(TUESDAY, 1, 2), (MONDAY, 1, 1)]


def test_a_hidden_paper_leaves_categories_and_searches(owner, owner_client):
    hidden = add("Zebra")
    watch(owner, "cs.DC")
    watches.watch_search(user=owner, query="zebra")
    assert Page(owner_client).titles == ["Zebra"]
    set_hidden(paper=Paper.objects.get(pk=hidden.id.key), hidden=True)
    assert Page(owner_client).titles == []


def test_muted_papers_are_folded_with_a_count_and_are_not_unread(owner, owner_client):
    add("On Blockchain")
    add("Plain")
    add("Also", abstract="A blockchain.")
    watch(owner, "cs.DC")
    set_filters(owner, "blockchain", "unicorn")
    page = Page(owner_client)
    assert page.titles == page.unread == ["Plain"]
    assert page.texts("//details[@class='muted']/summary") == ["2 muted: blockchain"]
    assert page.follow("//details[@class='muted']//a").titles == ["Also", "On Blockchain"]


def test_a_day_on_which_everything_is_muted_still_says_so(owner, owner_client):
    add("On Blockchain")
    watch(owner, "cs.DC")
    set_filters(owner, "blockchain")
    assert "1 muted: blockchain" in Page(owner_client).text


def test_narrowing_to_held_words_marks_only_what_it_shows(agent, owner, owner_client):
    add("Unsettled", TUESDAY, abstract="Many agents.")
    add("Other word", TUESDAY, abstract="A torus.")
    watch(owner, "cs.DC")
    assert "None of these papers uses a word that you hold" in Page(owner_client, "/?show=held").text
    buy(owner, agent, 1)
    narrowed = Page(owner_client, "/?show=held")
    assert (narrowed.unread, len(narrowed.titles)) == (["Unsettled"], 3)
    narrowed.press("Mark all read")
    assert Page(owner_client).unread == ["Other word"]


def test_watching_an_id_finds_that_paper_alone(owner):
    wanted = add("Wanted")
    add("Another")
    watches.watch_search(user=owner, query=wanted.id.text)
    assert groups(owner) == {f"Search: {wanted.id.text}": ["Wanted"]}
