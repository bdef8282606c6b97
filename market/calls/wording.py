"""How a call stands, in the same plain words for pages, previews and mail."""

from market.calls.progress import Progress
from market.models import Call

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
