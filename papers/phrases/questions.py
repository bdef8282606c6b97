"""What a chart is asked to show, as its address says it."""

import re
from dataclasses import dataclass, replace
from datetime import date, timedelta
from urllib.parse import urlencode

from django.http import QueryDict
from django.urls import reverse

from papers.phrases import asking
from papers.phrases.charts import Chart, chart_of
from papers.phrases.counting import points_of
from papers.phrases.days import charted_days
from papers.phrases.points import Point
from papers.scopes import UnknownSubject
from papers.search.errors import InvalidQuery
from papers.search.phrases import AbstractPhrase
from papers.taxonomy import Subject

# Each is so many days, up to the latest listing.
RANGES = {"1m": ("Month", 28), "3m": ("3 months", 91), "1y": ("Year", 364), "5y": ("5 years", 1826)}

_CATEGORY = re.compile(r"(?<!\S)cat:(\S+)")
_PLAIN = r'[^":()]|(?<=\w)\([^\s":()]*\)'  # the brackets of f(R) group nothing
_ONE_PHRASE = re.compile(rf'(?:abs:)?"[^"]+"|abs:[^\s":]+|(?!.*\bNOT\b)(?:{_PLAIN})+')


@dataclass(frozen=True)
class Question:
    phrases: list[AbstractPhrase]
    subject: Subject | None = None
    range: str = ""  # a key of RANGES, or all the time there is

    @classmethod
    def read(cls, parameters: QueryDict) -> "Question":
        """Raises InvalidQuery or UnknownSubject."""
        phrases = asking.read_phrases(typed_phrases(parameters))
        chosen = parameters.get("range", "").strip().lower()
        if chosen not in ("", "all", *RANGES):
            raise InvalidQuery(f"The range is one of {', '.join(RANGES)} and all.")
        return cls(phrases, asking.read_subject(parameters.get("in", "")), chosen if chosen in RANGES else "")

    @property
    def title(self) -> str:
        return ", ".join(phrase.text for phrase in self.phrases)

    @property
    def place(self) -> str:
        return self.subject.name if self.subject else "all of arXiv"

    @property
    def search(self) -> str:
        """For a watch. A search's categories take in cross-lists too."""
        either = " OR ".join(phrase.query for phrase in self.phrases)
        if not self.subject:
            return either
        return f"{f'({either})' if len(self.phrases) > 1 else either} cat:{self.subject.code}"

    def address(self, route: str = "phrases", **more: object) -> str:
        own = {
            "q": asking.join_phrases(phrase.text for phrase in self.phrases),
            "in": self.subject and self.subject.code,
        }
        given = {name: value for name, value in (own | {"range": self.range} | more).items() if value}
        return f"{reverse(route)}?{urlencode(given, safe=',')}"

    @property
    def small_chart_address(self) -> str:
        return self.address("phrase-small-chart")

    def about(self, phrase: AbstractPhrase) -> "Question":
        return replace(self, phrases=[phrase])

    def first_day(self) -> date:
        days = charted_days().all
        return days[-1] - timedelta(RANGES[self.range][1] - 1) if days and self.range else date.min

    def counts(self) -> dict[str, list[Point]]:
        first = self.first_day()
        return {
            phrase.text: [point for point in points_of(phrase, self.subject) if point.day >= first]
            for phrase in self.phrases
        }

    def chart(self) -> Chart | None:
        return chart_of(self.counts())

    def range_links(self) -> list[tuple[str, str, bool]]:
        """The name and address of each range that is shorter than the site's, and whether it is this one."""
        days = charted_days().all
        span = (days[-1] - days[0]).days if days else 0
        names = {
            key: name for key, (name, length) in RANGES.items() if span > 1.2 * length or key == self.range
        }
        every = (names | {"": "All"}) if names else {}
        return [(name, self.address(range=key), key == self.range) for key, name in every.items()]


def typed_phrases(parameters: QueryDict) -> str:
    return asking.join_phrases(parameters.getlist("q"))


def question_for_search(text: str) -> Question | None:
    """If a search is a few plain words or one phrase, perhaps in one subject."""
    words = _CATEGORY.sub("", text).strip()
    codes = _CATEGORY.findall(text)
    if len(codes) > 1 or not _ONE_PHRASE.fullmatch(words):
        return None
    try:
        return Question([asking.read_one_phrase(words)], asking.read_subject("".join(codes)))
    except (InvalidQuery, UnknownSubject):
        return None
