"""Restoring a backup, all or nothing."""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from itertools import groupby
from pathlib import Path
from typing import Any

from django.apps.registry import Apps
from django.conf import settings
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from accounts.models import User
from papers.edition import expire_pages
from papers.models import Paper
from peerrev.core import derived
from peerrev.core.progress import progress_bar
from peerrev.operations.backups.files import BadBackup, read_backup, stored_models
from peerrev.operations.backups.tables import empty_table, insert_rows
from peerrev.operations.migrating import migrate_to_latest, pending_migrations

TABLES_WITHOUT_MODELS = ("django_migrations", "search_index")


def has_data() -> bool:
    tables = connection.introspection.table_names()
    return any(model._meta.db_table in tables and model.objects.exists() for model in (User, Paper))


def restore(path: Path) -> None:
    """Replace the database's contents. If anything fails, they stay as they were."""
    with ExitStack() as reading:
        advance = reading.enter_context(
            progress_bar("Restoring", total=lambda: path.stat().st_size, unit="B")
        )
        lines = read_backup(path, on_bytes_read=advance)
        applied = _migrations_named(next(lines), path)
        with _emptied_sqlite() if connection.vendor == "sqlite" else _emptied_postgresql():
            _load(lines, _make_tables(applied))
            reading.close()
            migrate_to_latest()
            derived.rebuild_all()
            expire_pages()


def _migrations_named(header: dict[str, Any], path: Path) -> set[tuple[str, str]]:
    """Raises BadBackup if the backup is not one for this site."""
    if header["sample"] != settings.SAMPLE:
        hint = "a sample edition: add --sample" if header["sample"] else "a real site: leave out --sample"
        raise BadBackup(f"{path} is a backup of {hint}.")
    applied = {(app, name) for app, name in header["migrations"]}
    if not applied <= MigrationLoader(None).graph.nodes.keys():
        raise BadBackup(f"{path} was made by a later version of Peer Revenue. Upgrade first.")
    return applied


def _make_tables(applied: set[tuple[str, str]]) -> Apps:
    """As they were when the backup was made. Returns the models of that time."""
    plan = [step for step in pending_migrations() if (step[0].app_label, step[0].name) in applied]
    return MigrationExecutor(connection).migrate(targets=None, plan=plan).apps


def _load(lines: Iterator[Any], registry: Apps) -> None:
    """Foreign keys are checked once, at the end.

    Rows may come before those that they point at. While any such row waits, SQLite would search the whole
    of its table at each insert of what it may be waiting for: every mention, for every paper.
    """
    tables = stored_models(registry)
    with connection.constraint_checks_disabled(), transaction.atomic():
        heading: dict[str, Any] = {}
        for is_heading, run in groupby(lines, key=lambda line: isinstance(line, dict)):
            if is_heading:
                for heading in run:  # all but the last are of empty tables
                    empty_table(tables[heading["table"]])
            else:
                insert_rows(tables[heading["table"]], heading["columns"], run)
        connection.check_constraints()
        with connection.cursor() as cursor:
            for statement in connection.ops.sequence_reset_sql(no_style(), list(tables.values())):
                cursor.execute(statement)


@contextmanager
def _emptied_postgresql() -> Iterator[None]:
    """PostgreSQL can undo the dropping and making of tables, so one transaction holds it all."""
    with transaction.atomic():
        with connection.cursor() as cursor:
            for table in sorted(_own_tables()):
                cursor.execute(f"DROP TABLE IF EXISTS {connection.ops.quote_name(table)} CASCADE")
        yield


def _own_tables() -> set[str]:
    """With those of the version that the database is from, which this one may have dropped or renamed."""
    loader = MigrationLoader(connection)
    then = loader.project_state([key for key in loader.applied_migrations if key in loader.graph.nodes]).apps
    older = [model._meta.db_table for model in stored_models(then).values()]
    return {*TABLES_WITHOUT_MODELS, *connection.introspection.django_table_names(), *older}


@contextmanager
def _emptied_sqlite() -> Iterator[None]:
    """SQLite cannot migrate inside a transaction, so work in another file and copy it over in one step."""
    live = Path(connection.settings_dict["NAME"])
    with tempfile.TemporaryDirectory(dir=live.parent) as folder:
        connection.close()
        connection.settings_dict["NAME"] = Path(folder) / live.name
        try:
            with connection.cursor() as cursor:  # a draft need not survive a crash
                cursor.executescript("PRAGMA journal_mode=TRUNCATE; PRAGMA synchronous=OFF")
            yield
            with closing(sqlite3.connect(live, timeout=60)) as target:
                connection.connection.backup(target)
        finally:
            connection.close()
            connection.settings_dict["NAME"] = live
