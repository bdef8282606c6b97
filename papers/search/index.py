"""Asking the index, which holds each paper's tokens under the paper's key. `triggers` keeps it up to date."""

from datetime import date

from django.db import connection
from django.db.models.expressions import RawSQL

from papers.search.conditions import Condition, for_postgresql, for_sqlite

NO_LIMIT = 10**15  # above every key

# PostgreSQL's index gives matches in no order, and its planner cannot tell a rare word from a common one.
# So the newest papers are read one by one, which fills a page of a common word, and the index does the rest.
NEWEST_READ = 2000

_SQLITE = """
    SELECT search_index.rowid FROM search_index CROSS JOIN papers_paper paper ON paper.id = search_index.rowid
    WHERE search_index MATCH %(query)s AND search_index.rowid < %(below)s AND {shown}
    ORDER BY search_index.rowid DESC LIMIT %(count)s
"""
_POSTGRESQL_NEWEST = """
    SELECT id FROM (SELECT * FROM search_index WHERE id < %(below)s ORDER BY id DESC LIMIT %(read)s) newest
    WHERE tokens @@ %(query)s::tsquery ORDER BY id DESC OFFSET 0
"""
_POSTGRESQL_ALL = """
    SELECT id + 0 AS id FROM search_index
    WHERE tokens @@ %(query)s::tsquery AND id + 0 < %(below)s ORDER BY 1 DESC OFFSET 0
"""
_POSTGRESQL = """
    SELECT id FROM ({found}) found
    WHERE (SELECT {shown} FROM papers_paper paper WHERE paper.id = found.id) ORDER BY id DESC LIMIT %(count)s
"""


def all_keys(condition: Condition) -> RawSQL:
    """For `id__in`. Hidden papers are among them."""
    if connection.vendor == "sqlite":
        return RawSQL("SELECT rowid FROM search_index WHERE search_index MATCH %s", [for_sqlite(condition)])
    return RawSQL("SELECT id FROM search_index WHERE tokens @@ %s::tsquery", [for_postgresql(condition)])


def newest_keys(
    condition: Condition, *, count: int, below: int = NO_LIMIT, days: tuple[date, date] | None = None
) -> list[int]:
    """Of visible papers, highest first."""
    shown = "NOT paper.is_hidden" + (" AND paper.day BETWEEN %(since)s AND %(until)s" if days else "")
    values: dict[str, int | str] = {"count": count, "below": below, "read": NEWEST_READ}
    if days:
        values |= {"since": days[0].isoformat(), "until": days[1].isoformat()}
    if connection.vendor == "sqlite":
        return _keys(_SQLITE.format(shown=shown), values | {"query": for_sqlite(condition)})
    values["query"] = for_postgresql(condition)
    keys = _keys(_POSTGRESQL.format(found=_POSTGRESQL_NEWEST, shown=shown), values)
    if len(keys) < count:
        keys = _keys(_POSTGRESQL.format(found=_POSTGRESQL_ALL, shown=shown), values)
    return keys


def _keys(sql: str, values: dict[str, int | str]) -> list[int]:
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        return [key for (key,) in cursor.fetchall()]
