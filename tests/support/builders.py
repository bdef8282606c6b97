"""Invented files in the shapes that arXiv's services send.

rss([Paper("2511.00001"), Paper("2511.00002", announce_type="replace")], subject="cs.DC", day=DAY)
"""

import json
from dataclasses import dataclass
from datetime import UTC, date, datetime, time
from email.utils import format_datetime
from xml.sax.saxutils import escape, quoteattr

from papers.schedule import NEW_YORK

DAY = date(2025, 11, 20)  # a Thursday
SUBMITTED = datetime(2025, 11, 19, 15, 0, tzinfo=UTC)  # in time for DAY
DECLARATION = "<?xml version='1.0' encoding='UTF-8'?>"
PREFIXES = 'xmlns:arxiv="http://arxiv.org/schemas/atom" xmlns:dc="http://purl.org/dc/elements/1.1/"'
ATOM = 'xmlns="http://www.w3.org/2005/Atom"'


@dataclass(frozen=True)
class Paper:
    id: str = "2511.00001"
    title: str = "Gossip on a ring"
    abstract: str = "We show that $n < 3f$ nodes & one clock suffice."
    authors: tuple[str, ...] = ("Ada Example", "Bo Sample")
    categories: tuple[str, ...] = ("cs.DC",)
    submitted: tuple[datetime, ...] = (SUBMITTED,)  # one for each version
    announce_type: str = "new"  # in feeds
    datestamp: date = DAY  # in OAI-PMH
    comments: str | None = None
    doi: str | None = None
    journal_ref: str | None = None
    withdrawn_in: tuple[int, ...] = ()  # the versions that are notices of withdrawal
    deleted: bool = False  # in OAI-PMH

    @property
    def versioned_id(self):
        return f"{self.id}v{len(self.submitted)}"


def numbered(count, month="2511", **details):
    return [Paper(f"{month}.{number:05d}", **details) for number in range(1, count + 1)]


def json_line(paper=None, day=DAY, **changes):
    """One line of our JSON Lines. A change to `...` leaves the key out."""
    paper = paper or Paper()
    line = {name: getattr(paper, name) for name in ("id", "title", "authors", "abstract", "categories")}
    line |= {"date": day.isoformat()} | changes
    return json.dumps({key: value for key, value in line.items() if value is not ...}).encode() + b"\n"


def json_lines(papers, day=DAY):
    return b"".join(json_line(paper, day) for paper in papers)


def snapshot(papers):
    return b"".join(
        json_line(
            paper,
            date=...,
            authors=", ".join(paper.authors),
            categories=" ".join(paper.categories),
            comments=paper.comments,
            doi=paper.doi,
            **{"journal-ref": paper.journal_ref},
            versions=[{"version": f"v{n}", "created": _gmt(at)} for n, at in enumerate(paper.submitted, 1)],
            update_date=paper.datestamp.isoformat(),
            authors_parsed=[[*reversed(name.rsplit(" ", 1)), ""] for name in paper.authors],
        )
        for paper in papers
    )


def rss(papers, subject="cs.DC", day=DAY):
    midnight = datetime.combine(day, time(), NEW_YORK)
    items = (
        _block(
            "item",
            _tag("title", paper.title),
            _tag("link", f"https://arxiv.org/abs/{paper.id}"),
            _tag("description", _announcement(paper)),
            f'<guid isPermaLink="false">oai:arXiv.org:{paper.versioned_id}</guid>',
            *(_tag("category", code) for code in paper.categories),
            _tag("pubDate", format_datetime(midnight)),
            *_feed_extras(paper),
        )
        for paper in papers
    )
    channel = _block(
        "channel",
        _feed_title(subject),
        _tag("link", f"http://rss.arxiv.org/rss/{subject}"),
        _tag("lastBuildDate", format_datetime(midnight.astimezone(UTC))),
        _tag("pubDate", format_datetime(midnight)),
        *items,
    )
    return _file(f'rss {PREFIXES} version="2.0"', channel)


def atom(papers, subject="cs.DC", day=DAY, built=None):
    midnight = datetime.combine(day, time(), NEW_YORK)
    updated = _tag("updated", (built or midnight).astimezone(UTC).isoformat())
    entries = (
        _block(
            "entry",
            _tag("id", f"oai:arXiv.org:{paper.versioned_id}"),
            _tag("title", paper.title),
            updated,
            _tag("summary", _announcement(paper)),
            *(f"<category term={quoteattr(code)}/>" for code in paper.categories),
            _tag("published", midnight.isoformat()),
            *_feed_extras(paper),
        )
        for paper in papers
    )
    address = _tag("id", f"http://rss.arxiv.org/atom/{subject}")
    return _file(f"feed {PREFIXES} {ATOM}", address, _feed_title(subject), updated, *entries)


def oai_page(papers, token=None, prefix="arXivRaw"):
    """`token=""` gives the empty element that may end a harvest."""
    records = (_oai_record(paper, prefix) for paper in papers)
    return _oai_file(_block("ListRecords", *records, _tag("resumptionToken", token)))


def oai_error(code, explanation="Nothing to send."):
    return _oai_file(f"<error code={quoteattr(code)}>{escape(explanation)}</error>")


def query_page(papers):
    return _query_file(
        _block(
            "entry",
            _tag("id", f"http://arxiv.org/abs/{paper.versioned_id}"),
            _tag("title", paper.title),
            _tag("updated", paper.submitted[-1].isoformat()),
            _tag("summary", paper.abstract),
            *(f"<category term={quoteattr(code)}/>" for code in sorted(paper.categories)),
            _tag("published", paper.submitted[0].isoformat()),
            _tag("arxiv:comment", paper.comments),
            f"<arxiv:primary_category term={quoteattr(paper.categories[0])}/>",
            _tag("arxiv:journal_ref", paper.journal_ref),
            _tag("arxiv:doi", paper.doi),
            *(_block("author", _tag("name", name)) for name in paper.authors),
        )
        for paper in papers
    )


def query_error(explanation):
    address = _tag("id", "https://arxiv.org/api/errors#invented")
    return _query_file([_block("entry", address, _tag("title", "Error"), _tag("summary", explanation))])


def _tag(name, text):
    return "" if text is None else f"<{name}>{escape(text)}</{name}>"


def _block(opening, *children):
    return "\n".join([f"<{opening}>", *filter(None, children), f"</{opening.split()[0]}>"])


def _file(root, *children):
    return f"{DECLARATION}\n{_block(root, *children)}\n".encode()


def _gmt(moment):
    return format_datetime(moment.astimezone(UTC), usegmt=True)


def _feed_title(subject):
    return _tag("title", f"{subject.replace('+', ', ')} updates on arXiv.org")


def _announcement(paper):
    return f"arXiv:{paper.versioned_id} Announce Type: {paper.announce_type} \nAbstract: {paper.abstract}"


def _feed_extras(paper):
    yield _tag("arxiv:announce_type", paper.announce_type)
    yield _tag("arxiv:DOI", paper.doi)
    yield _tag("arxiv:journal_reference", paper.journal_ref)
    yield _tag("dc:creator", ", ".join(paper.authors))


def _oai_file(body):
    return _file(
        'OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/"',
        _tag("responseDate", f"{DAY}T06:00:00Z"),
        _tag("request", "http://oaipmh.arxiv.org/oai"),
        body,
    )


def _oai_record(paper, prefix):
    header = (_tag("identifier", f"oai:arXiv.org:{paper.id}"), _tag("datestamp", paper.datestamp.isoformat()))
    if paper.deleted:
        return _block("record", _block('header status="deleted"', *header))
    metadata = _block(
        f'{prefix} xmlns="http://arxiv.org/OAI/{prefix}/"',
        _tag("id", paper.id),
        *(_raw_history(paper) if prefix == "arXivRaw" else _short_history(paper)),
        _tag("title", paper.title),
        _tag("categories", " ".join(paper.categories)),
        _tag("comments", paper.comments),
        _tag("journal-ref", paper.journal_ref),
        _tag("doi", paper.doi),
        _tag("abstract", paper.abstract),
    )
    return _block("record", _block("header", *header), _block("metadata", metadata))


def _raw_history(paper):
    for number, moment in enumerate(paper.submitted, 1):
        size, source = ("0kb", "I") if number in paper.withdrawn_in else ("120kb", None)
        details = (_tag("date", _gmt(moment)), _tag("size", size), _tag("source_type", source))
        yield _block(f'version version="v{number}"', *details)
    yield _tag("authors", ", ".join(paper.authors))


def _short_history(paper):
    yield _tag("created", paper.submitted[-1].date().isoformat())
    names = (name.rpartition(" ") for name in paper.authors)
    yield _block(
        "authors",
        *(_block("author", _tag("keyname", last), _tag("forenames", first)) for first, _, last in names),
    )


def _query_file(entries):
    entries = list(entries)
    return _file(
        f'feed {PREFIXES} {ATOM} xmlns:opensearch="http://a9.com/-/spec/opensearch/1.1/"',
        _tag("id", "https://arxiv.org/api/invented"),
        _tag("title", "arXiv Query: search_query=gossip"),
        _tag("opensearch:totalResults", str(len(entries))),
        *entries,
    )
