"""How a call stands, in the same plain words for pages, previews and mail."""

from collections import Counter
from collections.abc import Sequence

from django.template.defaultfilters import pluralize

from market.call_terms import fewest_for_over, most_for_under
from market.calls.lines import papers_expected
from market.calls.progress import Progress
from market.models import Call
from papers.phrases.points import Point

_ENDED: dict[str, str] = {
    Call.State.WON: "Right",
    Call.State.LOST: "Wrong",
    Call.State.TIED: "On the line",
    Call.State.WITHDRAWN: "Withdrawn",
    Call.State.VOID: "Void",
}


def verdict(progress: Progress) -> str:
    if not progress.call.is_open:
        return _ENDED[progress.call.state]
    if not progress.of:
        return "Waiting"
    return {True: "Ahead", False: "Behind", None: "Level"}[progress.is_ahead]


def standing(progress: Progress) -> str:
    call = progress.call
    if call.state == Call.State.WITHDRAWN:
        return "Withdrawn before any listing counted."
    if call.state == Call.State.VOID:
        return f"Void, and the stake returned. {call.reason}".strip()
    if progress.per_thousand is None:
        return f"Waiting for the first {call.phrase.archive} papers to count."
    rate = f"{progress.per_thousand:.2f} in 1,000 {call.phrase.archive} papers"
    if call.is_open:
        run = progress.listings + progress.listings_left
        return f"{verdict(progress)} after {progress.listings} of {run} listings, at {rate}."
    returned = " The stake is returned." if call.state == Call.State.TIED else ""
    return f"{verdict(progress)}: it came to {rate}.{returned}"


def outlook(progress: Progress, history: Sequence[Point]) -> str:
    """What the listings still to come must bring, for an open call. They are sized as on its ticket."""
    if not (progress.listings_left and progress.of and history):
        return ""
    to_come = papers_expected(history, listings=progress.listings_left)
    terms = {"line": progress.call.line, "of": progress.of + to_come}
    left = f"the {progress.listings_left} listings left" if progress.listings_left > 1 else "the last listing"
    if progress.call.side == Call.Side.OVER:
        if (more := fewest_for_over(**terms) - progress.papers) <= 0:
            return "That is probably enough already."
        return f"To win, it needs about {more:,} more paper{pluralize(more)} in {left}."
    if (room := most_for_under(**terms) - progress.papers) < 0:
        return "That is probably too many already."
    if not room:
        return f"To win, it can probably afford no more in {left}."
    return f"To win, it can afford about {room:,} more paper{pluralize(room)} in {left}."


def tally(open_calls: list[Progress]) -> str:
    """Such as "2 ahead, 1 waiting"."""
    counts = Counter(verdict(each).lower() for each in open_calls)
    return ", ".join(f"{count} {name}" for name, count in sorted(counts.items()))
