"""Asking the index, which holds each paper's tokens under the paper's key. `triggers` keeps it up to date."""

import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date

from django.db import connection
from django.db.models.expressions import RawSQL

from papers.models import HIDDEN_KEYS, Paper, PaperQuerySet
from papers.search.conditions import Condition, Phrase, Selection, any_of, for_postgresql, for_sqlite

NO_LIMIT = 10**15  # above every key

# PostgreSQL's index gives matches in no order, and its planner cannot tell a rare word from a common one.
# So the newest papers are read one by one, which fills a page of a common word, and the index does the rest.
# `id + 0` and `OFFSET 0` keep the planner to that.
NEWEST_READ = 2500
GLANCE = 400  # read first, to see whether reading them all could fill the page

_SQLITE = """
    SELECT rowid AS id FROM search_index
    WHERE search_index MATCH %(query)s AND rowid > %(above)s AND rowid < %(below)s
"""
_POSTGRESQL_NEWEST = """
    SELECT id FROM (SELECT * FROM search_index WHERE id < %(below)s ORDER BY id DESC LIMIT %(read)s) newest
    WHERE tokens @@ %(query)s::tsquery AND id > %(above)s AND EXISTS (
        SELECT FROM (SELECT * FROM search_index WHERE id < %(below)s ORDER BY id DESC LIMIT %(glance)s) few
        WHERE tokens @@ %(query)s::tsquery OFFSET %(promising)s
    )
    ORDER BY id DESC OFFSET 0
"""
_POSTGRESQL_ALL = """
    SELECT id + 0 AS id FROM search_index
    WHERE tokens @@ %(query)s::tsquery AND id + 0 > %(above)s AND id + 0 < %(below)s ORDER BY 1 DESC OFFSET 0
"""
# The plus keeps SQLite from starting the search afresh for each key.
_SQLITE_AMONG = """
    SELECT rowid FROM search_index
    WHERE search_index MATCH %s AND rowid >= %s AND +rowid IN (SELECT value FROM json_each(%s))
"""
_POSTGRESQL_AMONG = "SELECT id FROM search_index WHERE tokens @@ %s::tsquery AND id = ANY(%s::bigint[])"
# One search for each. Joined by OR, hundreds of rare phrases look common, and every row is read.
_POSTGRESQL_ANY = """
    SELECT id FROM UNNEST(%s::text[]::tsquery[]) query,
    LATERAL (SELECT id FROM search_index WHERE tokens @@ query OFFSET 0) found
"""
_VISIBLE = f"found.id NOT IN ({HIDDEN_KEYS})"
_ON_THE_DAYS = (
    "(SELECT day FROM papers_paper WHERE papers_paper.id = found.id) BETWEEN %(since)s AND %(until)s"
)


@dataclass(frozen=True)
class Stretch:
    """The part of the index to look in."""

    above: int = 0
    below: int = NO_LIMIT
    days: tuple[date, date] | None = None


EVERYWHERE = Stretch()


def all_keys(condition: Condition) -> RawSQL:
    """For `id__in`. Hidden papers are among them."""
    if connection.vendor == "sqlite":
        found = RawSQL("SELECT rowid FROM search_index WHERE search_index MATCH %s", [for_sqlite(condition)])
    else:
        found = RawSQL("SELECT id FROM search_index WHERE tokens @@ %s::tsquery", [for_postgresql(condition)])
    if (papers := _selected(condition)) is None:
        return found
    return RawSQL(*(papers.filter(id__in=found) if _has_words(condition) else papers).query.sql_with_params())


def keys_with_any(phrases: Sequence[Phrase]) -> set[int]:
    """For many phrases that are each rare, such as whole titles. Hidden papers are among them."""
    if not phrases:
        return set()
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            found = all_keys(any_of(phrases))
            cursor.execute(found.sql, found.params)
        else:
            cursor.execute(_POSTGRESQL_ANY, [list(map(for_postgresql, phrases))])
        return {key for (key,) in cursor.fetchall()}


def keys_among(condition: Condition, keys: Collection[int]) -> set[int]:
    """Those of some papers that match, without reading the matches of every year as `all_keys` does."""
    if keys and (papers := _selected(condition)) is not None:
        keys = set(keys).intersection(
            papers.filter(id__range=(min(keys), max(keys))).values_list("id", flat=True)
        )
    if not keys:
        return set()
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute(_SQLITE_AMONG, [for_sqlite(condition), min(keys), json.dumps(list(keys))])
        else:
            cursor.execute(_POSTGRESQL_AMONG, [for_postgresql(condition), list(keys)])
        return {key for (key,) in cursor.fetchall()}


def newest_keys(
    condition: Condition, *, count: int, within: Stretch = EVERYWHERE, is_rare: bool = False
) -> list[int]:
    """Of visible papers, highest first. A query's days are left to `within`. `is_rare` is only a hint."""
    if connection.vendor == "sqlite":
        return _keys(_SQLITE, for_sqlite(condition), count, within)
    query = for_postgresql(condition)
    keys = [] if is_rare else _keys(_POSTGRESQL_NEWEST, query, count, within)
    return keys if len(keys) == count else _keys(_POSTGRESQL_ALL, query, count, within)


def _selected(condition: Condition) -> PaperQuerySet | None:
    """The keys of the papers that a query's ids or days allow, if it has any."""
    if not isinstance(condition, Selection) or not (condition.keys or condition.days):
        return None
    allowed = {"id__in": condition.keys} if condition.keys else {"day__range": condition.days}
    return Paper.objects.filter(**allowed).values("id")  # type: ignore[return-value]


def _has_words(condition: Condition) -> bool:
    return not isinstance(condition, Selection) or bool(condition.wanted or condition.unwanted)


def _keys(found: str, query: str, count: int, within: Stretch) -> list[int]:
    shown = f"{_VISIBLE} AND {_ON_THE_DAYS}" if within.days else _VISIBLE
    values: dict[str, int | str] = {
        "query": query,
        "count": count,
        "read": NEWEST_READ,
        "glance": GLANCE,
        "promising": count * GLANCE // NEWEST_READ // 2,
        "above": within.above,
        "below": within.below,
    }
    if within.days:
        values |= {"since": within.days[0].isoformat(), "until": within.days[1].isoformat()}
    with connection.cursor() as cursor:
        cursor.execute(
            f"SELECT id FROM ({found}) found WHERE {shown} ORDER BY id DESC LIMIT %(count)s", values
        )
        return [key for (key,) in cursor.fetchall()]
