"""Checking calls: each state against the recorded counts, and each stake and payout against the ledger."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from operator import itemgetter

from django.db.models import Exists, OuterRef

from market import call_terms
from market.amounts import as_credits
from market.call_lengths import call_lengths
from market.models import Call, PhraseCount, Settlement, Transfer

_KINDS = [Transfer.Kind.STAKE, Transfer.Kind.WINNINGS, Transfer.Kind.REFUND]


def transfers() -> Iterator[str]:
    columns = ("pk", "player", "state", "stake", "transfers__player", "transfers__kind", "transfers__amount")
    rows = Call.objects.order_by("pk").values_list(*columns).iterator()
    for (call, player, state, stake), own in groupby(rows, itemgetter(0, 1, 2, 3)):
        due = [(player, Transfer.Kind.STAKE.value, -stake)]
        if paid := call_terms.payout(state=state, stake=stake):
            due.append((player, Transfer.Kind.of_payout(state).value, paid))
        moved = [row[4:] for row in own if row[4] is not None]
        if sorted(moved) != sorted(due):
            yield f"Call {call} is {state}, so it needs {_listed(due)}, but the ledger has {_listed(moved)}"


def stray_transfers() -> Iterator[str]:
    strays = Transfer.objects.filter(~Exists(Call.objects.filter(id=OuterRef("call_id"))), kind__in=_KINDS)
    for transfer, kind, player in strays.values_list("id", "kind", "player"):
        yield f"Transfer {transfer}, the {kind} of player {player}, belongs to no call"


def counts() -> Iterator[str]:
    for count in PhraseCount.objects.iterator():
        if not len(set(count.paper_keys)) == count.papers <= count.of:
            yield (
                f"The count of “{count.phrase}” on {count.settlement} is {count.papers} of {count.of}, "
                f"and names {len(set(count.paper_keys))} papers"
            )


def states() -> Iterator[str]:
    run, settled = call_lengths().run, list(Settlement.objects.order_by("id").values_list("id", flat=True))
    recorded = PhraseCount.objects.values_list("phrase", "settlement", "papers", "of")
    counted = {(phrase, settlement): (papers, of) for phrase, settlement, papers, of in recorded.iterator()}

    @cache
    def stretch(phrase: int, after: int, until: int | None) -> list[tuple[int, int] | None]:
        listings = settled[bisect_right(settled, after) : until and bisect_right(settled, until)]
        return [counted.get((phrase, settlement)) for settlement in listings]

    calls = Call.objects.order_by("pk").values_list(
        "pk", "state", "side", "line", "phrase", "made_after", "ended_in"
    )
    for call, state, side, line, phrase, made_after, ended_in in calls.iterator():
        listings = stretch(phrase, made_after, ended_in)
        found = list(filter(None, listings))
        if len(found) < len(listings):
            yield f"Call {call} has counts for only {len(found)} of its {len(listings)} listings"
        elif ended_in and len(found) == run:
            papers, of = map(sum, zip(*found, strict=True))
            if state != (due := call_terms.outcome(side=side, line=line, papers=papers, of=of)):
                yield f"Call {call} is {state}, but {papers:,} papers of {of:,} make it {due}"
        elif len(found) >= run or state not in _undecided_states(len(found), has_ended=bool(ended_in)):
            yield f"Call {call} is {state} after {len(found)} of {run} listings"


def _undecided_states(listings: int, *, has_ended: bool) -> list[str]:
    if not has_ended:
        return [Call.State.OPEN]
    return [Call.State.VOID] if listings else [Call.State.VOID, Call.State.WITHDRAWN]


def _listed(moves: list[tuple[int, str, int]]) -> str:
    said = (f"{kind} of {as_credits(amount)} for player {player}" for player, kind, amount in moves)
    return " and ".join(said) or "nothing"
