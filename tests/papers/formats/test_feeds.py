import re
from datetime import UTC, date, datetime

import pytest

from papers.formats import Format
from papers.ids import parse_id
from papers.records import DaySource, Kind, Record
from tests.support.builders import DAY, SUBMITTED, Paper, atom, numbered, rss
from tests.support.format_reading import finished, items, reason, record, refusal


@pytest.fixture(params=[rss, atom])
def feed(request):
    return request.param


def without(tag, data):
    return re.sub(rf"<{tag}[ >].*</{tag}>".encode(), b"", data)


def test_an_item_is_read_without_its_announcement_line(feed):
    paper = Paper("solv-int/9901001", categories=("cs.DC", "cs.NA"), doi="10.1/x", journal_ref="J. 1")
    assert record(feed([paper])) == Record(
        id=parse_id("solv-int/9901001v1"),
        title="Gossip on a ring",
        abstract="We show that $n < 3f$ nodes & one clock suffice.",
        authors="Ada Example, Bo Sample",
        categories=("cs.DC", "math.NA"),
        day=DAY,
        day_source=DaySource.STATED,
        kind=Kind.NEW,
        version=1,
        doi="10.1/x",
        journal_ref="J. 1",
    )


@pytest.mark.parametrize("announce_type", ["replace", "replace-cross"])
def test_both_kinds_of_replacement_are_replacements(feed, announce_type):
    paper = record(feed([Paper(announce_type=announce_type, submitted=(SUBMITTED,) * 3)]))
    assert (paper.kind, paper.version, paper.cross_listed_in) == (Kind.REPLACEMENT, 3, ())


@pytest.mark.parametrize(
    ("subject", "announced_in"),
    [
        ("stat.ML", ("stat.ML",)),
        ("cs.NA", ("math.NA",)),
        ("stat", ("stat.ML", "stat.ME")),
        ("cs", ("math.NA",)),
        ("stat.me+math", ("math.NA", "stat.ME")),
    ],
)
def test_a_cross_list_is_announced_in_the_categories_that_the_feed_covers(feed, subject, announced_in):
    data = feed(
        [Paper(announce_type="cross", categories=("gr-qc", "stat.ML", "math.NA", "stat.ME"))], subject
    )
    assert (record(data).kind, record(data).cross_listed_in) == (Kind.CROSS_LIST, announced_in)


@pytest.mark.parametrize("day", [date(2026, 3, 8), date(2026, 7, 4), date(2026, 11, 1)])
def test_an_empty_feed_still_has_its_day(feed, day):
    document = finished(feed([], day=day))
    assert (document.format, document.day, document.item_count) == (Format.FEED, day, 0)


def test_an_empty_atom_feed_built_in_the_evening_has_new_yorks_date():
    assert finished(atom([], built=datetime(2025, 11, 21, 2, tzinfo=UTC))).day == DAY


def test_items_without_dates_take_the_channels():
    heading, item = rss([Paper()]).split(b"<item>")
    assert record(heading + b"<item>" + without("pubDate", item)).day == DAY


def test_a_feed_without_any_date_is_refused():
    assert "no date" in refusal(without("lastBuildDate", without("pubDate", rss([Paper()]))))


@pytest.mark.parametrize(("count", "is_cut_short"), [(1999, False), (2000, True)])
def test_a_feed_of_two_thousand_items_is_cut_short_even_if_one_is_bad(count, is_cut_short):
    assert finished(rss([*numbered(count - 1), Paper("bad")])).is_cut_short is is_cut_short


@pytest.mark.parametrize("tag", ["link", "guid", "arxiv:announce_type"])
def test_an_element_whose_content_is_also_elsewhere_may_vanish(tag):
    paper = record(without(tag, rss([Paper(announce_type="cross")])))
    assert (paper.id.text, paper.kind) == ("2511.00001", Kind.CROSS_LIST)


def test_an_unknown_announce_type_is_never_taken_for_new(feed):
    assert "announce type 'rumour'" in reason(feed([Paper(announce_type="rumour")]))


def test_a_bad_item_is_placed_by_number_and_line():
    data = b"\n\n" + rss([Paper(), Paper(title=""), Paper("2511.00003")])
    _, bad, last = items(data)
    line = [number for number, text in enumerate(data.split(b"\n"), 1) if text == b"<item>"][1]
    assert (bad.place, bad.reason, last.id.text) == (f"item 2, line {line}", "no title", "2511.00003")


@pytest.mark.parametrize(
    ("written", "title"),
    [
        (b"a\x00\x08b", "ab"),
        (b"a\x0cb", "a b"),
        (b"a&#11;b&#x1B;&#0;", "a b"),
        (b"a&#xD835;\xef\xbf\xbf", "a\ufffd"),
        (b"&#233;&amp;#11;", "é&#11;"),
        (b"<![CDATA[a < b]]>", "a < b"),
        (b"an <html> <i>x</i></html>", "an x"),
    ],
)
def test_control_characters_do_not_break_the_xml(feed, written, title):
    assert record(feed([Paper(title="TITLE")]).replace(b"TITLE", written)).title == title


def test_somebody_elses_feed_is_named_as_such():
    assert "not one of arXiv's listings, titled 'Recipes'" in refusal(
        b"<rss><channel><title>Recipes</title><item><title>Soup</title></item></channel></rss>"
    )
