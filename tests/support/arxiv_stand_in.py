"""A stand-in for arXiv: a real HTTP server on loopback that announces invented papers by the clock."""

import random
import threading
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime, time, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, quote, unquote, urlencode, urlsplit

from papers import schedule
from tests.support import builders

CATEGORIES = ("cs.DC", "cs.LG", "math.AG", "quant-ph", "stat.ML")
SENTENCES = ("An agent acts.", "Agents on tori.", "A black hole.", "A torus turns.", "Nothing to see.")
HARVEST_READY = timedelta(hours=2, minutes=30)  # after the announcement


def now():
    return datetime.now(UTC)


def in_time_for(day):
    """A time of submission that makes the listing of a day."""
    return datetime.combine(schedule.previous_weekday(day), time(10), schedule.NEW_YORK)


@dataclass
class Event:
    """A paper as it was after a change on some day."""

    day: date
    paper: builders.Paper
    kind: str  # new, replace, cross, or quiet for a change that no listing announces
    added: tuple[str, ...] = ()


@dataclass
class Fault:
    path: str  # a part of the address
    answer: object  # a status, (status, headers), bytes, or a function that returns one of them or None
    times: int


@dataclass
class Request:
    at: datetime
    path: str
    user_agent: str


@dataclass
class StandIn:
    page_size: int = 40
    events: list[Event] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    requests: list[Request] = field(default_factory=list)
    serials: dict[str, int] = field(default_factory=lambda: defaultdict(int))
    latest: dict[str, builders.Paper] = field(default_factory=dict)
    closing: threading.Event = field(default_factory=threading.Event)

    # What arXiv announces

    def announce(self, day, *categories, **details):
        """A new paper, with the next id. Call in order of days."""
        month = f"{schedule.announced_at(day):%y%m}"
        self.serials[month] += 1
        usual = {"id": f"{month}.{self.serials[month]:05d}", "submitted": (in_time_for(day),)}
        paper = builders.Paper(categories=categories or ("cs.DC",), **usual | details)
        return self._change(day, paper, "new")

    def announce_listings(self, first, last, *, without=(), size=3):
        for day in schedule.weekdays(first, last):
            chance = random.Random(day.toordinal())
            for _ in range(0 if day in without else size + chance.randrange(3)):
                categories = chance.sample(CATEGORIES, chance.choice([1, 1, 2]))
                self.announce(day, *categories, abstract=chance.choice(SENTENCES))

    def revise(self, day, arxiv_id, *, withdraw=False, **details):
        paper = self.latest[arxiv_id]
        submitted = (*paper.submitted, in_time_for(day))
        withdrawn_in = (len(submitted),) if withdraw else ()
        self._change(
            day, replace(paper, submitted=submitted, withdrawn_in=withdrawn_in, **details), "replace"
        )

    def cross_list(self, day, arxiv_id, category):
        paper = self.latest[arxiv_id]
        self._change(day, replace(paper, categories=(*paper.categories, category)), "cross", (category,))

    def touch(self, day, arxiv_id, **details):
        self._change(day, replace(self.latest[arxiv_id], **details), "quiet")

    def new_on(self, day):
        return [event.paper.id for event in self.events if (event.day, event.kind) == (day, "new")]

    def listing_days(self, first, last):
        new = (event for event in self.events if event.kind == "new")
        return {event.paper.id: event.day for event in new if first <= event.day <= last}

    def _change(self, day, paper, kind, added=()):
        self.latest[paper.id] = paper = replace(paper, datestamp=day)
        self.events.append(Event(day, paper, kind, added))
        return paper.id

    # What it serves

    def feed(self, category, *, of=None, dated=None):
        today = schedule.new_york_date(now())
        items = []
        for event in self.events:
            paper, is_primary = event.paper, event.paper.categories[0] == category
            if event.day == (of or today) and category in (event.added or paper.categories):
                kinds = {
                    "new": ("cross", "new"),
                    "replace": ("replace-cross", "replace"),
                    "cross": ("cross",) * 2,
                }
                if event.kind in kinds and len(paper.submitted) < 6:
                    items.append(replace(paper, announce_type=kinds[event.kind][is_primary]))
        items.sort(key=lambda paper: paper.announce_type == "new")  # new papers are the first to be cut
        return builders.rss(items[:2000], category, dated or today)

    def harvest_page(self, query):
        if token := query.get("resumptionToken"):
            if set(query) != {"verb", "resumptionToken"}:
                return builders.oai_error("badArgument")
            query = dict(parse_qsl(unquote(token)))
            if query.get("issued") != str(now().date()):
                return builders.oai_error("badResumptionToken")
        by_day = sorted(self.events, key=lambda event: event.day)
        ready = {e.paper.id: e.paper for e in by_day if schedule.announced_at(e.day) + HARVEST_READY <= now()}
        papers = [p for p in ready.values() if query["from"] <= str(p.datestamp) <= query.get("until", "9")]
        if not papers:
            return builders.oai_error("noRecordsMatch")
        papers.sort(key=lambda paper: (paper.datestamp, paper.id))
        start = int(query.get("skip", 0))
        end = start + self.page_size
        token = quote(urlencode(query | {"skip": end, "issued": now().date()})) if end < len(papers) else ""
        return builders.oai_page(papers[start:end], token)

    def fail(self, path, answer, *, times=10**9):
        self.faults.append(Fault(path, answer, times))

    def hang(self):
        self.closing.wait(60)

    def asked_for(self, path):
        return [request for request in self.requests if path in request.path]

    def answer(self, path):
        for fault in self.faults:
            if fault.times and fault.path in path:
                fault.times -= 1
                if answer := fault.answer() if callable(fault.answer) else fault.answer:
                    return answer
                break
        address = urlsplit(path)
        if address.path == "/oai":
            return self.harvest_page(dict(parse_qsl(address.query)))
        return self.feed(address.path.removeprefix("/rss/"))

    def __enter__(self):
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.stand_in = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self.closing.set()
        self._server.shutdown()
        self._server.server_close()

    @property
    def environment(self):
        return {
            "PEERREV_ARXIV_RSS_URL": self.url,
            "PEERREV_ARXIV_OAI_URL": f"{self.url}/oai",
            "PEERREV_ARXIV_DELAY": "0",
        }


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        stand_in = self.server.stand_in
        stand_in.requests.append(Request(now(), self.path, self.headers["User-Agent"]))
        answer = stand_in.answer(self.path)
        body = answer if isinstance(answer, bytes) else b"No."
        status, headers = answer if isinstance(answer, tuple) else (200 if answer is body else answer, {})
        with suppress(ConnectionError):  # the client may have given up
            self.send_response(status)
            for name, value in (headers | {"Content-Length": len(body)}).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, *details):
        pass
