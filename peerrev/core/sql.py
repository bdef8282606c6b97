"""Plain SQL, for the few reads that docs/performance.md lists. All others use the ORM.

Building a queryset's SQL takes longer than the database takes to answer one of these.
"""

from collections.abc import Sized
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, models

M = TypeVar("M", bound=models.Model)


def marks(values: Sized) -> str:
    """`(%s, %s, …)`, for `IN`."""
    return f"({', '.join(['%s'] * len(values))})"


def rows(sql: str, *parameters: Any) -> list[Any]:
    with getattr(connection, "prepared_cursor", connection.cursor)() as cursor:
        cursor.execute(sql, parameters)
        return list(cursor.fetchall())


def objects(model: type[M], clauses: str, *parameters: Any, only: tuple[str, ...] = ()) -> list[M]:
    """What `raw()` would give, without working out the model's columns anew each time."""
    select, names, converters = _plan(model, only)
    found = []
    for row in map(list, rows(f"{select} {clauses}", *parameters)):
        for index, convert, column in converters:
            row[index] = convert(row[index], column, connection)
        found.append(model.from_db(DEFAULT_DB_ALIAS, names, row))
    return found


def first(model: type[M], clauses: str, *parameters: Any) -> M | None:
    return next(iter(objects(model, f"{clauses} LIMIT 1", *parameters)), None)


@cache
def _plan(model: Any, only: tuple[str, ...]) -> tuple[str, list[str], list[tuple[int, Any, Any]]]:
    fields = [field for field in model._meta.concrete_fields if field.attname in only or not only]
    converters = [
        (index, convert, column)
        for index, column in enumerate(field.cached_col for field in fields)
        for convert in connection.ops.get_db_converters(column) + column.get_db_converters(connection)
    ]
    columns = ", ".join(connection.ops.quote_name(field.column) for field in fields)
    return f"SELECT {columns} FROM {model._meta.db_table}", [field.attname for field in fields], converters
