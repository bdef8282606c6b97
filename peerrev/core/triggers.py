"""Database triggers, which an app declares as `triggers(vendor)` in a module named `triggers`.

They live outside migrations because SQLite drops a table's triggers, silently, when a migration rebuilds it.
`peerrev.operations.database_triggers` removes them before `migrate` and installs them after it.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Trigger:
    name: str
    table: str
    create: tuple[str, ...]  # the statements that install it


def append_only(table: str, vendor: str) -> list[Trigger]:
    """Make the database itself refuse to change or remove the rows of a table."""
    if vendor == "postgresql":
        name = f"{table}_append_only"
        function = (
            "CREATE OR REPLACE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN "
            "RAISE integrity_constraint_violation USING MESSAGE = TG_TABLE_NAME || ' is append-only'; END $$"
        )
        trigger = (
            f"CREATE TRIGGER {name} BEFORE UPDATE OR DELETE OR TRUNCATE ON {table} "
            "EXECUTE FUNCTION refuse_change()"
        )
        return [Trigger(name, table, (function, trigger))]
    return [
        Trigger(
            f"{table}_no_{action}",
            table,
            (
                f"CREATE TRIGGER {table}_no_{action} BEFORE {action} ON {table} "
                f"BEGIN SELECT RAISE(ABORT, '{table} is append-only'); END",
            ),
        )
        for action in ("update", "delete")
    ]
