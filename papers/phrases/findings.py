"""Judging whether a phrase has moved, and saying so in one sentence. Imports no Django."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from papers.phrases.chance import surprise, unevenness
from papers.phrases.points import Period, Point, pooled

FEWEST_LISTINGS = 6
FEWEST_PAPERS = 10
CLEAR = 2.58  # standard errors: once in 100 by chance, so that five phrases err once in 20
LEAST_CHANGE = 1.05  # among very many papers, even a trifle is beyond chance


class Verdict(StrEnum):
    """In the order in which a sentence names them."""

    ROSE = "rose"
    FELL = "fell"
    PEAKED = "rose and then fell"
    DIPPED = "fell and then rose"
    LEVEL = "barely moved"
    UNCLEAR = "showed no clear change"
    TOO_FEW = "had too few papers to tell"
    TOO_SOON = "had too few listings to tell"
    UNUSED = "appeared in no abstract"


MOVES = (Verdict.ROSE, Verdict.FELL, Verdict.PEAKED, Verdict.DIPPED)


@dataclass(frozen=True)
class Finding:
    verdict: Verdict
    whole: Period
    thirds: tuple[Period, ...] = ()  # none where there is too little to judge


def finding_of(points: Sequence[Point]) -> Finding:
    """Compares the thirds of some listings, each of which has papers."""
    whole, third = pooled(points), round(len(points) / 3)
    if not whole.papers:
        return Finding(Verdict.UNUSED, whole)
    if len(points) < FEWEST_LISTINGS:
        return Finding(Verdict.TOO_SOON, whole)
    if whole.papers < FEWEST_PAPERS:
        return Finding(Verdict.TOO_FEW, whole)
    thirds = pooled(points[:third]), pooled(points[third:-third]), pooled(points[-third:])
    return Finding(_verdict(*thirds, unevenness(points), len(points)), whole, thirds)


def _verdict(first: Period, middle: Period, last: Period, uneven: float, listings: int) -> Verdict:
    def rose(before: Period, after: Period) -> bool:
        is_large = after.per_thousand >= LEAST_CHANGE * before.per_thousand
        return is_large and surprise(before, after, uneven, listings) >= CLEAR

    if rose(first, middle) and rose(last, middle):
        return Verdict.PEAKED
    if rose(middle, first) and rose(middle, last):
        return Verdict.DIPPED
    if rose(first, last):
        return Verdict.ROSE
    if rose(last, first):
        return Verdict.FELL
    return Verdict.LEVEL if abs(surprise(first, last, uneven, listings)) >= CLEAR else Verdict.UNCLEAR


def sentence(findings: Mapping[str, Finding]) -> str:
    """For one phrase or several, by their names."""
    if len(findings) == 1:
        [(name, finding)] = findings.items()
        return f"“{name}” {_in_full(finding)}."
    clauses = [
        f"{_listed(names)} {verdict}{' by more than chance explains' if verdict in MOVES[:2] else ''}"
        for verdict in Verdict
        if (names := [f"“{name}”" for name, finding in findings.items() if finding.verdict is verdict])
    ]
    return f"{'; '.join(clauses)}."


def show_rate(rate: float) -> str:
    return f"{rate:,.0f}" if rate >= 99.95 or not rate else f"{rate:.1f}" if rate >= 1 else f"{rate:.2g}"


def _in_full(finding: Finding) -> str:
    verdict, whole = finding.verdict, finding.whole
    if verdict is Verdict.UNUSED:
        return f"is in none of these {whole.of:,} abstracts"
    if not finding.thirds:
        lack = "that is too few" if verdict is Verdict.TOO_FEW else f"it takes {FEWEST_LISTINGS} listings"
        return f"is in {whole.papers:,} of {whole.of:,} new papers, and {lack} to tell a trend"
    first, middle, last = (show_rate(third.per_thousand) for third in finding.thirds)
    if verdict in (Verdict.ROSE, Verdict.FELL):
        return f"{verdict} from {first} to {last} per 1,000 new papers, which is more than chance explains"
    if verdict in (Verdict.PEAKED, Verdict.DIPPED):
        there, back = ("rose", "fell") if verdict is Verdict.PEAKED else ("fell", "rose")
        return f"{there} from {first} to {middle} per 1,000 new papers, and then {back} to {last}"
    if verdict is Verdict.LEVEL:
        return f"barely moved, from {first} to {last} per 1,000 new papers"
    if first == last:
        return f"showed no clear change: it began and ended at {last} per 1,000 new papers"
    return f"showed no clear change: going from {first} to {last} per 1,000 new papers could be chance"


def _listed(names: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
