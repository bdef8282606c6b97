"""What a listing does to calls: counting their phrases, and paying those that have had their last listing."""

from collections import defaultdict
from datetime import date
from functools import cached_property

from django.db import connection
from django.db.models import Exists, OuterRef, Sum

from market import call_terms
from market.call_lengths import call_lengths
from market.models import Call, CalledPhrase, PhraseCount, Settlement, Transfer
from papers.imports.retypesetting import outdated_papers
from papers.imports.typeset_fields import typeset_fields
from papers.models import Paper
from papers.phrases.subjects import archive_of
from papers.search.phrases import Abstracts, read_phrase
from peerrev.core.bulk_insert import insert_rows

NO_PAPERS = "Its archive had no new papers in those listings."
_BATCH = 10_000
_CASH = """
    UPDATE market_player SET cash = cash + paid.amount
    FROM (
        SELECT payout.player_id, SUM(amount) AS amount
        FROM market_call JOIN market_transfer payout ON call_id = market_call.id AND amount > 0
        WHERE ended_in_id = %s GROUP BY payout.player_id
    ) AS paid
    WHERE paid.player_id = user_id
"""


class PhraseCounter:
    """Counts phrases in one listing's new papers, which it reads when first asked. Hidden papers count."""

    def __init__(self, day: date) -> None:
        self._day = day
        self._found: dict[int, list[int]] = {}

    def count_open_phrases(self) -> dict[CalledPhrase, list[int]]:
        """The papers that use each. Asked again, it counts only those that have been called since."""
        phrases = CalledPhrase.objects.filter(Exists(Call.objects.open().filter(phrase=OuterRef("pk"))))
        for phrase in phrases:
            if phrase.pk not in self._found:
                abstracts = self._abstracts.get(phrase.archive)
                self._found[phrase.pk] = (
                    sorted(abstracts.using(read_phrase(phrase.text))) if abstracts else []
                )
        return {phrase: self._found[phrase.pk] for phrase in phrases}

    def papers_in(self, archive: str) -> int:
        return len(self._texts.get(archive, ()))

    @cached_property
    def _abstracts(self) -> dict[str, Abstracts]:
        return {archive: Abstracts(texts) for archive, texts in self._texts.items()}

    @cached_property
    def _texts(self) -> dict[str, dict[int, str]]:
        # After an upgrade, a paper that waits to be indexed again is read now as it will be then.
        outdated = (
            outdated_papers().filter(day=self._day).values_list("id", "title", "abstract", "authors_raw")
        )
        redone = {
            key: typeset_fields(title=title, abstract=abstract, authors=authors)["search_text"]
            for key, title, abstract, authors in outdated
        }
        texts: dict[str, dict[int, str]] = defaultdict(dict)
        papers = Paper.objects.countable().filter(day=self._day)
        for key, categories, text in papers.values_list("id", "categories", "search_text"):
            texts[archive_of(categories[0])][key] = redone.get(key, text)
        return texts


def settle_calls(settlement: Settlement, counter: PhraseCounter) -> None:
    """Needs all words locked, which keeps out every other change to a call."""
    counts = [
        {
            "phrase_id": phrase.pk,
            "settlement_id": settlement.pk,
            "papers": len(keys),
            "of": counter.papers_in(phrase.archive),
            "paper_keys": keys,
        }
        for phrase, keys in counter.count_open_phrases().items()
    ]
    insert_rows(PhraseCount, counts)
    if counts and (start := Settlement.objects.order_by("-day")[call_lengths().run :].first()):
        _decide(made_after=start, settlement=settlement)


def _decide(*, made_after: Settlement, settlement: Settlement) -> None:
    counts = PhraseCount.objects.filter(settlement__gt=made_after.pk).values_list("phrase")
    totals = {phrase: (papers, of) for phrase, papers, of in counts.annotate(Sum("papers"), Sum("of"))}
    due = made_after.calls_made.open().order_by("player", "pk")
    now = connection.ops.adapt_datetimefield_value(settlement.created_at)
    ended, payouts = defaultdict(list), []
    for call, player, phrase, side, line, stake in due.values_list(
        "pk", "player", "phrase", "side", "line", "stake"
    ):
        papers, of = totals[phrase]
        state = call_terms.outcome(side=side, line=line, papers=papers, of=of)
        ended[state].append(call)
        if amount := call_terms.payout(state=state, stake=stake):
            kind = Transfer.Kind.of_payout(state)
            payouts.append(
                {
                    "player_id": player,
                    "kind": kind.value,
                    "amount": amount,
                    "call_id": call,
                    "created_at": now,
                }
            )
    for state, ids in ended.items():
        reason = NO_PAPERS if state == Call.State.VOID else ""
        for start in range(0, len(ids), _BATCH):
            calls = Call.objects.filter(pk__in=ids[start : start + _BATCH])
            calls.update(state=state, ended_in=settlement, reason=reason)
    insert_rows(Transfer, payouts)
    with connection.cursor() as cursor:
        cursor.execute(_CASH, [settlement.pk])
