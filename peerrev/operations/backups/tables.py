"""One table's rows, out of the database as JSON and back in. Loading is bulk work, and so plain SQL."""

import json
from base64 import b64encode
from collections.abc import Callable, Iterable, Iterator
from datetime import date, time, timedelta
from decimal import Decimal
from itertools import islice
from typing import Any
from uuid import UUID

from django.db import connection, models
from django.utils.duration import duration_iso_string

BATCH_SIZE = 2000  # Django's `executemany` keeps all that it is given in memory, even from a generator

# Both databases take these as JSON gives them. They are most of a site, and converting them is slow.
_READY = {
    models.AutoField,
    models.BigAutoField,
    models.BigIntegerField,
    models.BooleanField,
    models.CharField,
    models.DateField,
    models.IntegerField,
    models.PositiveIntegerField,
    models.PositiveSmallIntegerField,
    models.TextField,
}


def columns_of(model: type[models.Model]) -> list[str]:
    return [field.attname for field in model._meta.local_concrete_fields if not field.generated]


def rows_of(model: type[models.Model]) -> Iterator[tuple[Any, ...]]:
    return model._base_manager.order_by("pk").values_list(*columns_of(model)).iterator()


def as_text(value: object) -> str:
    """For what JSON lacks: the text that its field's `to_python` reads back."""
    match value:
        case date() | time():
            return value.isoformat()
        case timedelta():
            return duration_iso_string(value)
        case bytes() | memoryview():
            return b64encode(value).decode()
        case Decimal() | UUID():
            return str(value)
    raise TypeError(f"A backup cannot hold a {type(value).__name__}")


def empty_table(model: type[models.Model]) -> None:
    """Of rows that a migration made. The ORM would also delete the loaded rows that point at their keys."""
    with connection.cursor() as cursor:
        cursor.execute(f"DELETE FROM {connection.ops.quote_name(model._meta.db_table)}")


def insert_rows(model: type[models.Model], columns: list[str], rows: Iterable[list[Any]]) -> None:
    by_column = {field.attname: field for field in model._meta.local_concrete_fields}
    fields, quote = [by_column[column] for column in columns], connection.ops.quote_name
    target = f"{quote(model._meta.db_table)} ({', '.join(quote(str(field.column)) for field in fields)})"
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with connection.wrap_database_errors, cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in _converted(rows, fields):
                    copy.write_row(row)
        else:
            marks, ready = ", ".join(["%s"] * len(fields)), _converted(rows, fields)
            while batch := list(islice(ready, BATCH_SIZE)):
                cursor.executemany(f"INSERT INTO {target} VALUES ({marks})", batch)


def _converted(rows: Iterable[list[Any]], fields: list["models.Field[Any, Any]"]) -> Iterator[list[Any]]:
    converters = [(place, convert) for place, field in enumerate(fields) if (convert := _converter(field))]
    for row in rows:
        for place, convert in converters:
            row[place] = convert(row[place])
        yield row


def _converter(field: "models.Field[Any, Any]") -> Callable[[Any], Any] | None:
    while isinstance(field, models.ForeignKey):
        field = field.target_field
    if type(field) in _READY:
        return None
    if type(field) is models.JSONField:
        return lambda value: None if value is None and field.null else json.dumps(value)
    return lambda value: field.get_db_prep_save(field.to_python(value), connection)
