from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser, call_command
from django.db import DatabaseError

from peerrev.core import outages
from peerrev.operations.backups import restoring
from peerrev.operations.backups.files import BadBackup
from peerrev.operations.command import SiteCommand


class Command(SiteCommand):
    help = "Put a backup into this site's database, whichever kind it came from, and audit it."
    prepares_database = False  # a restore builds the tables itself

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("path", metavar="FILE", type=Path)
        parser.add_argument(
            "--overwrite", "--force", action="store_true", help="replace a site that has data"
        )

    def handle(self, path: Path, overwrite: bool, **options: Any) -> None:
        try:
            if not overwrite and restoring.has_data():
                raise CommandError("This site has papers or accounts. To replace them all, add --overwrite.")
            restoring.restore(path)
        except (BadBackup, DatabaseError) as error:
            raise CommandError(f"{outages.reason(error)} Nothing was changed.") from error
        except OSError as error:
            raise CommandError(
                f"{path} cannot be restored: {error.strerror}. Nothing was changed."
            ) from error
        self.stdout.write(f"Restored {path}.")
        call_command("audit", stdout=self.stdout)
