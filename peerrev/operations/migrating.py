"""Django's `migrate`, for commands that run it on the way to something else."""

from typing import Any

from django.core.management import call_command
from django.core.management.commands import migrate
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from peerrev.core.progress import Advance, progress_bar


def pending_migrations() -> list[Any]:
    executor = MigrationExecutor(connection)
    return executor.migration_plan(executor.loader.graph.leaf_nodes())


def migrate_to_latest() -> None:
    """The last step is installing the triggers, which builds the search index."""
    with progress_bar(
        "Tables and index", total=lambda: len(pending_migrations()) + 1, unit="step"
    ) as advance:
        call_command(_Migrate(advance), verbosity=0, interactive=False)


class _Migrate(migrate.Command):
    def __init__(self, advance: Advance) -> None:
        super().__init__()
        self.advance = advance

    def migration_progress_callback(self, action: str, migration: Any = None, fake: bool = False) -> None:
        if action == "apply_success":
            self.advance(1)
            if connection.in_atomic_block:
                # As in a restore. PostgreSQL alters no table whose changed rows still await their checks.
                connection.check_constraints()
