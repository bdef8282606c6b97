"""Restoring a backup, all or nothing."""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from django.apps.registry import Apps
from django.conf import settings
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from accounts.models import User
from papers.edition import expire_pages
from papers.models import Paper
from peerrev.core import derived
from peerrev.operations.backups.files import BadBackup, read_backup, stored_models

BATCH_SIZE = 2000
_TABLES_WITHOUT_MODELS = ("django_migrations", "search_index")


def has_data() -> bool:
    tables = connection.introspection.table_names()
    return any(model._meta.db_table in tables and model.objects.exists() for model in (User, Paper))


def restore(path: Path) -> None:
    """Replace the database's contents. If anything fails, they stay as they were."""
    lines = read_backup(path)
    header = next(lines)
    if header["sample"] != settings.SAMPLE:
        hint = "a sample edition: add --sample" if header["sample"] else "a real site: leave out --sample"
        raise BadBackup(f"{path} is a backup of {hint}.")
    applied = {(app, name) for app, name in header["migrations"]}
    if not applied <= MigrationExecutor(connection).loader.graph.nodes.keys():
        raise BadBackup(f"{path} was made by a later version of Peer Revenue. Upgrade first.")
    with _emptied_sqlite() if connection.vendor == "sqlite" else _emptied_postgresql():
        executor = MigrationExecutor(connection)
        whole_plan = executor.migration_plan(executor.loader.graph.leaf_nodes())
        plan = [step for step in whole_plan if (step[0].app_label, step[0].name) in applied]
        state = executor.migrate(targets=None, plan=plan)
        with transaction.atomic():
            _load(lines, state.apps)
            connection.check_constraints()
        call_command("migrate", verbosity=0, interactive=False)
        derived.rebuild_all()
        expire_pages()


def _load(lines: Iterator[Any], registry: Apps) -> None:
    tables, quote = stored_models(registry), connection.ops.quote_name
    insert, fields = "", []
    rows: list[list[Any]] = []
    with connection.cursor() as cursor:
        for line in lines:
            if rows and (isinstance(line, dict) or len(rows) == BATCH_SIZE):
                cursor.executemany(insert, rows)
                rows = []
            if isinstance(line, dict):
                meta = tables[line["table"]]._meta
                by_column = {field.attname: field for field in meta.concrete_fields}
                fields = [by_column[column] for column in line["columns"]]
                names = ", ".join(quote(str(field.column)) for field in fields)
                insert = (
                    f"INSERT INTO {quote(meta.db_table)} ({names}) VALUES ({', '.join(['%s'] * len(fields))})"
                )
                cursor.execute(f"DELETE FROM {quote(meta.db_table)}")  # rows that a migration made
            else:
                database = cursor.db
                rows.append(
                    [f.get_db_prep_save(value, database) for f, value in zip(fields, line, strict=True)]
                )
        cursor.executemany(insert, rows)
        for statement in connection.ops.sequence_reset_sql(no_style(), list(tables.values())):
            cursor.execute(statement)


@contextmanager
def _emptied_postgresql() -> Iterator[None]:
    """PostgreSQL can undo the dropping and making of tables, so one transaction holds it all."""
    with transaction.atomic():
        with connection.cursor() as cursor:
            ours = {*_TABLES_WITHOUT_MODELS, *connection.introspection.django_table_names()}
            for table in sorted(ours):
                cursor.execute(f"DROP TABLE IF EXISTS {connection.ops.quote_name(table)} CASCADE")
        yield


@contextmanager
def _emptied_sqlite() -> Iterator[None]:
    """SQLite cannot migrate inside a transaction, so work in another file and copy it over in one step."""
    live = Path(connection.settings_dict["NAME"])
    with tempfile.TemporaryDirectory(dir=live.parent) as folder:
        connection.close()
        connection.settings_dict["NAME"] = Path(folder) / live.name
        try:
            yield
            with closing(sqlite3.connect(live, timeout=60)) as target:
                connection.connection.backup(target)
        finally:
            connection.close()
            connection.settings_dict["NAME"] = live
