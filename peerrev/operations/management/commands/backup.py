from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from peerrev.operations.backups.files import BadBackup, write_backup
from peerrev.operations.command import SiteCommand
from peerrev.operations.database import prepare


class Command(SiteCommand):
    help = "Write the whole site to one file. The site may be running."
    prepares_database = False  # a backup is the way back from an upgrade, so it must not begin with one

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("path", metavar="FILE", type=Path, help="an earlier backup there is replaced")

    def handle(self, path: Path, **options: Any) -> None:
        if not MigrationRecorder(connection).applied_migrations():
            prepare()
        try:
            rows = write_backup(path)
        except BadBackup as error:
            raise CommandError(str(error)) from error
        except OSError as error:
            raise CommandError(f"{path} cannot be written: {error.strerror}.") from error
        self.stdout.write(f"Backed up {rows:,} rows to {path} ({path.stat().st_size / 1e6:,.1f} MB).")
