"""What a page of “Your papers” showed, sent back with its form so that a marking covers just that.

Watches, mutes, holdings and the ranking may all have changed since, in another tab or on the page itself.
"""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, datetime

from django.core import signing

from accounts.models import User
from papers.reading.models import Filters, Watch
from papers.reading.unread import Reader
from peerrev.core.refusals import Refusal
from peerrev.home.page import MorningPage
from peerrev.home.pins import Pins, pack_days, unpack_days
from peerrev.home.stream import Spot, Stream

Papers = dict[date, list[int]]


class OldPage(Refusal):
    code = "old_page"

    def __init__(self) -> None:
        super().__init__("That page was out of date, so nothing was marked. These are your papers now.")


@dataclass(frozen=True)
class Shown:
    stream: Stream  # under the choices and the picks of that time
    unread: list[tuple[date, int]]  # the page's own papers, in its order
    through: int  # the latest entry that it knew of
    last_marked_at: datetime | None

    def down_to(self, place: str) -> Papers:
        """Takes a card's `place`, or “end” for the whole page."""
        papers: Papers = defaultdict(list)
        for day, key in self.unread:
            papers[day].append(key)
            if place == f"{day}_{key}":
                return papers
        if place != "end":
            raise OldPage
        return papers

    def stretch(self, first: Spot, last: Spot, count: int) -> Papers:
        """It may reach beyond the page, which then showed only how many papers it has."""
        papers = self.stream.unread_between(first, last, through=self.through)
        if sum(map(len, papers.values())) > count:  # as when some have been marked unread again
            raise OldPage
        return papers


def pack_shown(stream: Stream, page: MorningPage) -> str:
    reader = stream.reader
    picks = {day: keys for day, keys in stream.picks_by_day.items() if stream.picks.unread(day) or not keys}
    unread = [(section.day, section.paper_keys) for section in page.sections if not section.run.is_read]
    state = {
        "watches": [[w.kind, w.value, w.since and w.since.isoformat()] for w in reader.watches],
        "filters": [reader.filters.cross_lists, reader.filters.replacements, reader.filters.mutes],
        "ranked": stream.is_ranked,
        "only": [stream.watch, stream.picks_only, stream.held_only and sorted(stream.held_words)],
        "picks": pack_days(picks.items()),
        "unread": pack_days(unread),
        "through": page.through,
        "marked": reader.last_marked_at and reader.last_marked_at.isoformat(),
    }
    return _signer(reader.user).sign_object(state, compress=True)


def unpack_shown(text: str, user: User, day: date | None) -> Shown:
    try:
        state = _signer(user).unsign_object(text)
    except signing.BadSignature as error:
        raise OldPage from error
    reader = Reader(user)
    reader.watches = [
        Watch(kind=kind, value=value, since=since and date.fromisoformat(since))
        for kind, value, since in state["watches"]
    ]
    cross_lists, replacements, mutes = state["filters"]
    reader.filters = Filters(cross_lists=cross_lists, replacements=replacements, mutes=mutes)
    watch, picks_only, held = state["only"]
    stream = Stream(
        reader,
        day,
        watch,
        held_only=held is not False,
        picks_only=picks_only,
        best_first=state["ranked"],
        pins=Pins(dict(unpack_days(state["picks"]))),
        words=frozenset(held or ()),
    )
    unread = [(day, key) for day, keys in unpack_days(state["unread"]) for key in keys]
    return Shown(
        stream, unread, state["through"], state["marked"] and datetime.fromisoformat(state["marked"])
    )


def _signer(user: User) -> signing.Signer:
    return signing.Signer(salt=f"shown to {user.pk}")
