"""Getting a database ready."""

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from market.models import Word
from market.words.vocabulary import load_opening_words
from peerrev.core.locks import Work, exclusively
from peerrev.core.snapshots import snapshot as snapshot
from peerrev.operations.migrating import migrate_to_latest
from peerrev.sample.edition import build_if_missing


def prepare(*, may_upgrade_server: bool = False) -> None:
    """Create or upgrade the tables, and list the opening words.

    A PostgreSQL database that is in use is upgraded only when asked, since other machines may share it.
    """
    with exclusively(Work.PREPARE):  # two commands started together must not both create the tables
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            is_shared = connection.vendor == "postgresql" and executor.loader.applied_migrations
            if is_shared and not may_upgrade_server:
                raise CommandError("The database is from an older version. Run `peerrev migrate` first.")
            migrate_to_latest()
        if settings.SAMPLE:
            build_if_missing()
        elif not Word.objects.exists():
            load_opening_words()
