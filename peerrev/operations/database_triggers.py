"""Installing and checking the triggers that the apps declare. See peerrev.core.triggers."""

from importlib import import_module
from typing import Any

from django.apps import apps
from django.db import connection, transaction
from django.utils.module_loading import module_has_submodule

from peerrev.core.triggers import Trigger

_INSTALLED = {
    "sqlite": "SELECT name FROM sqlite_master WHERE type = 'trigger'",
    "postgresql": "SELECT tgname FROM pg_trigger WHERE tgenabled <> 'D' AND pg_table_is_visible(tgrelid)",
}


def declared() -> list[Trigger]:
    """Those whose tables exist."""
    tables = connection.introspection.table_names()
    return [
        trigger
        for app in apps.get_app_configs()
        if module_has_submodule(app.module, "triggers")
        for trigger in import_module(f"{app.name}.triggers").triggers(connection.vendor)
        if trigger.table in tables
    ]


def missing() -> list[Trigger]:
    with connection.cursor() as cursor:
        cursor.execute(_INSTALLED[connection.vendor])
        installed = {name for (name,) in cursor.fetchall()}
    return [trigger for trigger in declared() if trigger.name not in installed]


@transaction.atomic
def install(**signal: Any) -> None:
    with connection.cursor() as cursor:
        for trigger in missing():
            for statement in (_drop_statement(trigger), *trigger.create):
                cursor.execute(statement)


def drop() -> None:
    with connection.cursor() as cursor:
        for trigger in declared():
            cursor.execute(_drop_statement(trigger))


def drop_before_migrating(plan: list[Any], **signal: Any) -> None:
    if plan:
        drop()


def _drop_statement(trigger: Trigger) -> str:
    table = f" ON {trigger.table}" if connection.vendor == "postgresql" else ""
    return f"DROP TRIGGER IF EXISTS {trigger.name}{table}"
