from datetime import UTC, date, datetime

import pytest

from papers.formats import Format, OaiError
from papers.ids import parse_id
from papers.records import DaySource, Record, Version
from tests.support.builders import DAY, SUBMITTED, Paper, oai_error, oai_page, query_error, query_page
from tests.support.format_reading import finished, items, record, refusal, until_refused

REVISED = datetime(2026, 2, 3, 12, tzinfo=UTC)
DETAILED = Paper(
    title="Gossip\n  on a ring",
    abstract="  Two\nlines.\n",
    categories=("stat.ML", "cs.DC"),
    submitted=(SUBMITTED, REVISED),
    datestamp=date(2026, 2, 4),
    comments="9 pages",
    doi="10.1/x",
    journal_ref="J. 1",
)
DETAILS = {
    "title": "Gossip on a ring",
    "abstract": "Two lines.",
    "categories": ("stat.ML", "cs.DC"),
    "day": DAY,
    "day_source": DaySource.ESTIMATE,
    "version": 2,
    "comments": "9 pages",
    "doi": "10.1/x",
    "journal_ref": "J. 1",
}


def test_a_raw_record_brings_every_detail_and_an_estimated_day():
    assert record(oai_page([DETAILED])) == Record(
        id=parse_id("2511.00001"),
        authors="Ada Example, Bo Sample",
        versions=(Version(1, SUBMITTED), Version(2, REVISED)),
        withdrawn=False,
        datestamp=date(2026, 2, 4),
        **DETAILS,
    )


def test_a_detail_that_a_record_lacks_is_known_to_be_empty():
    paper = record(oai_page([Paper()]))
    assert (paper.comments, paper.doi, paper.journal_ref) == ("", "", "")


@pytest.mark.parametrize(("notices", "withdrawn"), [((10,), True), ((9,), False), ((), False)])
def test_a_paper_is_withdrawn_only_while_its_latest_version_is_a_notice(notices, withdrawn):
    assert record(oai_page([Paper(submitted=(SUBMITTED,) * 10, withdrawn_in=notices)])).withdrawn is withdrawn


def test_a_tiny_source_is_no_withdrawal():
    assert record(oai_page([Paper()]).replace(b"120kb", b"0kb")).withdrawn is False


@pytest.mark.parametrize(
    ("token", "expected"), [("skip%3D1300&x", "skip%3D1300&x"), ("", None), (None, None)]
)
def test_a_page_tells_its_token(token, expected):
    document = finished(oai_page([Paper()], token=token))
    assert (document.format, document.resumption_token) == (Format.OAI, expected)


def test_a_deleted_record_is_passed_over_but_keeps_its_number():
    good, bad = items(oai_page([Paper(deleted=True), Paper("2511.00002"), Paper(title="")]))
    assert good.id.text == "2511.00002"
    assert bad.place.startswith("item 3,")


def test_a_bad_record_leaves_the_rest_of_the_page_and_its_token():
    data = oai_page([Paper(submitted=()), Paper("2511.00002")], token="next")
    bad, good = items(data)
    assert (bad.reason, good.id.text, finished(data).resumption_token) == (
        "no versions",
        "2511.00002",
        "next",
    )


def test_a_single_saved_record_is_read_like_a_page():
    assert record(oai_page([DETAILED]).replace(b"ListRecords", b"GetRecord")) == record(oai_page([DETAILED]))


@pytest.mark.parametrize(
    ("created", "day"),
    [
        (SUBMITTED, DAY),
        (REVISED, date(2025, 11, 28)),  # the month ends with a weekend
        (datetime(2025, 9, 1, tzinfo=UTC), date(2025, 11, 3)),  # and begins with one
    ],
)
def test_the_short_formats_day_stays_within_the_ids_month(created, day):
    paper = record(oai_page([Paper(submitted=(created,))], prefix="arXiv"))
    assert (paper.day, paper.day_source) == (day, DaySource.ESTIMATE)
    assert (paper.version, paper.versions, paper.withdrawn) == (None, None, None)


def test_the_short_formats_names_are_put_together():
    data = oai_page([Paper(authors=("Ada Example", "Consortium"))], prefix="arXiv")
    data = data.replace(b"Ada</forenames>", b"Ada</forenames><suffix>Jr</suffix><affiliation>X</affiliation>")
    assert record(data).authors == ("Ada Example Jr", "Consortium")


@pytest.mark.parametrize("code", ["noRecordsMatch", "badResumptionToken"])
def test_an_oai_error_carries_its_code(code):
    _, error = until_refused(oai_error(code, "Try again."))
    assert isinstance(error, OaiError)
    assert error.code == code
    assert "error page" in str(error) and "Try again" in str(error)


def test_other_oai_answers_say_what_to_ask_for():
    assert "metadataPrefix=arXivRaw" in refusal(oai_page([Paper()], prefix="dc"))
    assert "verb=ListRecords" in refusal(b"<OAI-PMH><ListIdentifiers><header/></ListIdentifiers></OAI-PMH>")


def test_a_query_entry_has_its_primary_category_first_and_an_estimated_day():
    expected = Record(id=parse_id("2511.00001v2"), authors=("Ada Example", "Bo Sample"), **DETAILS)
    assert record(query_page([DETAILED])) == expected


def test_acm_and_msc_classes_are_not_categories():
    paper = Paper(categories=("cs.DC", "K.m", "68Q32, 05C05", "I.2.6", "cs.ZZ"))
    assert record(query_page([paper])).categories == ("cs.DC", "cs.ZZ")


def test_an_empty_query_page_is_no_feed():
    document = finished(query_page([]))
    assert (document.format, document.item_count, document.day) == (Format.QUERY, 0, None)


def test_the_query_apis_error_is_named_but_a_paper_may_be_titled_error():
    assert "error page" in refusal(query_error("bad id")) and "bad id" in refusal(query_error("bad id"))
    assert record(query_page([Paper(title="Error")])).title == "Error"
