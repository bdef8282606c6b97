"""Inserting many rows. `bulk_create` takes longer to make its objects than the database to store them."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from django.db import connection, models

from peerrev.core import sql

_MOST_PARAMETERS = 30_000  # in one statement; SQLite takes 32,766


def insert_rows(model: type[models.Model], rows: Sequence[Mapping[str, Any]]) -> None:
    """Each row maps columns to text, numbers, dates or JSON. What it leaves out gets the field's default."""
    if not rows:
        return
    fields = [field for field in model._meta.fields if field.attname in rows[0] or not field.primary_key]
    columns = [_values(field, rows) for field in fields]
    quote = connection.ops.quote_name
    target = f"{quote(model._meta.db_table)} ({', '.join(quote(str(field.column)) for field in fields)})"
    tuples = list(zip(*columns, strict=True))
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with connection.wrap_database_errors, cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in tuples:
                    copy.write_row(row)
            return
        # Not executemany: the search index writes out a new segment at every statement.
        size, marks = _MOST_PARAMETERS // len(fields), sql.marks(fields)
        for start in range(0, len(tuples), size):
            some = tuples[start : start + size]
            values = [value for row in some for value in row]
            cursor.execute(f"INSERT INTO {target} VALUES {', '.join([marks] * len(some))}", values)


def _values(field: "models.Field[Any, Any]", rows: Sequence[Mapping[str, Any]]) -> list[Any]:
    name, default = field.attname, field.get_default()
    values = [row.get(name, default) for row in rows]
    return list(map(json.dumps, values)) if isinstance(field, models.JSONField) else values
