"""Royalties by listing, down to the papers that paid them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from django.db.models import QuerySet

from accounts.models import User
from market.models import Mention, Transfer
from market.players.earnings import Royalty, royalties_of
from papers.models import Paper, visible


@dataclass(frozen=True)
class Payday:
    day: date
    amount: int
    is_reversed: bool
    royalties: list[Royalty]


@dataclass(frozen=True)
class Payment:
    """What one paper paid: an equal part of the royalty of each word that it uses."""

    paper_key: int
    parts: list[tuple[Royalty, int]]

    @property
    def amount(self) -> int:
        return sum(amount for _, amount in self.parts)


def royalty_transfers(user: User) -> QuerySet[Transfer]:
    """One for each listing that paid the player, newest first."""
    return (
        Transfer.objects.filter(player=user.pk, kind=Transfer.Kind.ROYALTY, settlement__isnull=False)
        .select_related("settlement")
        .order_by("-id")
    )


def paydays(user: User, transfers: Sequence[Transfer]) -> list[Payday]:
    """Some of `royalty_transfers`, each with the words that made it up."""
    days = {transfer.settlement.day: transfer for transfer in transfers if transfer.settlement}
    if not days:
        return []
    reversed_ids = set(Transfer.objects.filter(reverses__in=transfers).values_list("reverses", flat=True))
    by_day = defaultdict(list)
    for royalty in royalties_of(user, since=min(days), until=max(days)):
        by_day[royalty.day].append(royalty)
    return [Payday(day, paid.amount, paid.id in reversed_ids, by_day[day]) for day, paid in days.items()]


def payments_on(day: date, royalties: Sequence[Royalty]) -> tuple[list[Payment], list[Payment]]:
    """What visible papers paid of a listing's royalties, the largest first, and what hidden ones paid."""
    payments = _payments(Mention.objects.filter(day=day), royalties)
    payments.sort(key=lambda payment: (-payment.amount, -payment.paper_key))
    shown = set(visible(Mention.objects.filter(day=day)).values_list("paper", flat=True).distinct())
    return (
        [payment for payment in payments if payment.paper_key in shown],
        [payment for payment in payments if payment.paper_key not in shown],
    )


def with_papers(payments: Sequence[Payment]) -> list[tuple[Paper, Payment]]:
    keys = [payment.paper_key for payment in payments]
    papers = Paper.objects.visible().only("arxiv_id", "title_html", "categories").in_bulk(keys)
    return [(papers[payment.paper_key], payment) for payment in payments if payment.paper_key in papers]


def payday_on(user: User, day: date) -> Payday | None:
    transfer = royalty_transfers(user).filter(settlement__day=day).first()
    return paydays(user, [transfer])[0] if transfer else None


def paid_by(paper: Paper, user: User) -> tuple[Payday, Payment] | None:
    payday = payday_on(user, paper.day) if paper.day else None
    if payday is None:
        return None
    payments = _payments(Mention.objects.filter(day=payday.day, paper=paper), payday.royalties)
    return (payday, payments[0]) if payments else None


def _payments(mentions: QuerySet[Mention], royalties: Sequence[Royalty]) -> list[Payment]:
    by_word = {royalty.word.id: royalty for royalty in royalties}
    parts = defaultdict(list)
    counted = mentions.filter(word__in=by_word, is_late=False).order_by("word_id")
    for paper, word in counted.values_list("paper", "word"):
        parts[paper].append((by_word[word], by_word[word].amount // by_word[word].used_by))
    return [Payment(paper, paid) for paper, paid in parts.items()]
