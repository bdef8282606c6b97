"""Every installed model can be backed up. Nothing here needs changing when one is added."""

import json
import tracemalloc
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from uuid import UUID

import pytest
from django.apps import apps
from django.apps.registry import Apps
from django.db import connection, models
from django.db.migrations.loader import MigrationLoader

from peerrev.core import derived
from peerrev.operations.backups import tables
from peerrev.operations.backups.files import as_json, stored_models
from peerrev.operations.backups.restoring import TABLES_WITHOUT_MODELS

AWKWARD = {  # the first class that fits a field gives its values
    models.BigIntegerField: [2**63 - 1, 0],
    models.IntegerField: [32_767, 0],
    models.BooleanField: [True, False],
    models.FloatField: [0.1 + 0.2, 1e-300, float("inf")],
    models.DecimalField: [Decimal("0.1"), Decimal(0)],
    models.CharField: ["é", "\\", ""],
    models.TextField: ['\\N\t"🙂"\r\n\u2028 %s\n\\.\n', "null", ""],
    models.DateTimeField: [datetime(2025, 11, 2, 5, 30, 0, 123_456, UTC), datetime(1999, 1, 1, tzinfo=UTC)],
    models.DateField: [date(2024, 2, 29)],
    models.TimeField: [time(23, 59, 59, 1), time()],
    models.DurationField: [timedelta(days=400, microseconds=1), timedelta(seconds=-1.5), timedelta()],
    models.UUIDField: [UUID("12345678-1234-5678-1234-567812345678")],
    models.BinaryField: [bytes(range(256)), b""],
    models.JSONField: [{"ö": [1.5, None, 2**62]}, "text", "", [], False],
    models.GenericIPAddressField: ["2001:db8::1"],
}
BACKED_UP = [model for model in apps.get_models(include_auto_created=True) if not derived.is_derived(model)]


def unconstrained(field):
    """A field of the same kind, that takes any value."""
    while field.is_relation:
        field = field.target_field
    if isinstance(field, models.AutoField):
        return models.BigIntegerField(null=True)
    _, _, arguments, options = field.deconstruct()
    kept = {
        name: options[name] for name in options.keys() - {"primary_key", "unique", "db_column", "db_index"}
    }
    return type(field)(*arguments, **kept | {"null": True})


def awkward_values(field):
    for kind, values in AWKWARD.items():
        if isinstance(field, kind):
            return [*values, None] if field.null else values
    pytest.fail(f"Add values for {type(field).__name__} to AWKWARD, to show that a backup can hold it.")


def scratch_table(name, fields):
    """It goes with the test's transaction."""
    meta = type("Meta", (), {"app_label": "scratch", "apps": Apps()})
    model = type(name, (models.Model,), {"__module__": __name__, "Meta": meta, **fields})
    with connection.cursor() as cursor:
        cursor.execute(connection.schema_editor().table_sql(model)[0])
    return model


def round_trip(model):
    before = list(tables.rows_of(model))
    written = [as_json(row).encode() for row in before]
    tables.empty_table(model)
    tables.insert_rows(model, tables.columns_of(model), map(json.loads, written))
    return before, list(tables.rows_of(model))


def check_round_trip(name, field):
    model, values = scratch_table(name, {"value": field}), awkward_values(field)
    for value in values:
        model.objects.create(value=value)
    before, after = round_trip(model)
    assert after == before and len(after) == len(values), name
    for _, value in before:  # stored as the ORM stores it, or queries would miss it
        assert value is None or model.objects.filter(value=value).exists(), name


def test_every_column_of_every_model_makes_the_round_trip(db):
    seen = set()
    for model in BACKED_UP:
        for column in model._meta.concrete_fields:
            if not column.generated:
                field = unconstrained(column)
                if (kind := (type(field), field.db_type(connection))) not in seen:
                    seen.add(kind)
                    check_round_trip(f"{model.__name__}_{column.name}", field)
    assert {models.JSONField, models.DateTimeField} <= {kind for kind, _ in seen}


@pytest.mark.parametrize("kind", AWKWARD, ids=lambda kind: kind.__name__)
def test_so_does_every_kind_of_column_that_django_has(db, kind):
    options = {"max_digits": 12, "decimal_places": 4} if kind is models.DecimalField else {"max_length": 300}
    check_round_trip("Stock", kind(null=True, **options))


def test_a_json_null_stays_one_where_the_column_allows_no_other(db):
    model = scratch_table("Nulls", {"value": models.JSONField()})
    model.objects.create(value=models.Value(None, models.JSONField()))
    assert round_trip(model)[1] == [(1, None)]


def test_every_table_is_backed_up_or_built_again(db):
    known = stored_models(MigrationLoader(None).project_state().apps)
    assert {model._meta.label_lower for model in BACKED_UP if not model._meta.proxy} <= known.keys()
    others = set(connection.introspection.table_names()) - {model._meta.db_table for model in known.values()}
    assert {table for table in others if not table.startswith(TABLES_WITHOUT_MODELS)} == set()


def test_nothing_that_is_backed_up_points_at_what_is_not():
    keys = [field for model in BACKED_UP for field in model._meta.concrete_fields if field.is_relation]
    assert [key for key in keys if derived.is_derived(key.related_model)] == []


def test_a_table_is_never_in_memory_whole(db, monkeypatch):
    monkeypatch.setattr(tables, "BATCH_SIZE", 10)
    model = scratch_table("Long", {"value": models.TextField()})
    tracemalloc.start()
    try:
        tables.insert_rows(model, ["id", "value"], ([key, f"{key:10000}"] for key in range(500)))
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert model.objects.count() == 500
    assert peak < 500 * 10_000 / 2
