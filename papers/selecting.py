"""Plain SQL for the few reads that every page or trade makes.

Building a queryset's SQL takes about ten times as long as the database takes to answer one of these.
"""

from typing import Any, TypeVar

from django.db import connection, models

M = TypeVar("M", bound=models.Model)


def rows(sql: str, *parameters: Any) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        return list(cursor.fetchall())


def objects(model: type[M], clauses: str, *parameters: Any) -> list[M]:
    return list(model._default_manager.raw(f"SELECT * FROM {model._meta.db_table} {clauses}", parameters))


def first(model: type[M], clauses: str, *parameters: Any) -> M | None:
    return next(iter(objects(model, f"{clauses} LIMIT 1", *parameters)), None)
