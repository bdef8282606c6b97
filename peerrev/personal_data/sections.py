"""How rows read in an export. Amounts are exact decimal strings, as in the API."""

from collections.abc import Callable, Iterator
from decimal import Decimal
from typing import Any

from django.db.models import QuerySet

from market.amounts import as_credits, as_price
from market.call_terms import as_line
from market.models import Call
from papers.library.personal_data import saved_papers
from papers.models import Paper
from papers.reading.models import ReadMark

Row = dict[str, Any]


def columns(
    *plain: str, money: tuple[str, ...] = (), prices: tuple[str, ...] = (), **renamed: str
) -> Callable[[QuerySet[Any]], Iterator[Row]]:
    lookups = renamed | {name: name for name in (*plain, *money, *prices)}
    units: dict[str, Callable[[int], Decimal]] = dict.fromkeys(money, as_credits)
    units |= dict.fromkeys(prices, as_price)

    def export(rows: QuerySet[Any]) -> Iterator[Row]:
        for values in rows.values_list(*lookups.values()).iterator():
            yield {
                name: f"{units[name](value):f}" if name in units and value is not None else value
                for name, value in zip(lookups, values, strict=True)
            }

    return export


player = columns("created_at", "is_public", "is_excluded", "seen_day", "seen_before_day", money=("cash",))
holdings = columns("shares", word="word__slug", money=("cost",))
orders = columns(
    *("side", "shares", "state", "reason", "key", "trade", "created_at", "ended_at"),
    word="word__slug",
    prices=("limit_price",),
)
trades = columns(
    *("id", "side", "shares", "key", "created_at"),
    word="word__slug",
    money=("amount", "fee"),
    prices=("price_before", "price_after", "limit_price"),
)
transfers = columns(
    "id", "kind", "trade", "call", "reverses", "created_at", listing="settlement__day", money=("amount",)
)
worths = columns(listing="settlement__day", money=("worth",))
proposals = columns("name", "other_forms", "state", "reason", "created_at", "decided_at")
reports = columns(
    *("ground", "text", "state", "created_at"),
    paper="paper__arxiv_id",
    word="word__slug",
    player_id="player",
    lab_comment="comment",
)
moderation = columns("action", "target_type", "target_id", "reason", "details", "created_at")
library = saved_papers


def calls(rows: QuerySet[Call]) -> Iterator[Row]:
    export = columns(
        *("id", "side", "line", "state", "reason", "key", "created_at"),
        phrase="text",
        archive="phrase__archive",
        after_listing="made_after__day",
        ended_at_listing="ended_in__day",
        money=("stake",),
    )
    return (row | {"line": str(as_line(row["line"]))} for row in export(rows))


def read_marks(rows: QuerySet[ReadMark]) -> Iterator[Row]:
    for mark in rows.iterator():
        papers = Paper.objects.visible().only("arxiv_id").in_bulk([*mark.papers, *mark.picks])
        ids = [papers[key].arxiv_id for key in sorted(mark.papers) if key in papers]
        picks = [papers[key].arxiv_id for key in mark.picks if key in papers]
        yield {"listing": mark.day, "marked_at": mark.made_at, "papers": ids, "picks": picks}
