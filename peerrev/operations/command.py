from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError

from peerrev.core import outages
from peerrev.core.progress import showing_progress
from peerrev.operations import database


class SiteCommand(BaseCommand):
    """A command that prepares the database before it runs."""

    prepares_database = True
    may_upgrade_server = False
    when_interrupted = "Stopped before it had finished."
    requires_system_checks = []
    suppressed_base_arguments = {"--settings", "--pythonpath", "--version", "--verbosity", "--force-color"}

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        parser = super().create_parser(prog_name, subcommand, allow_abbrev=False, **kwargs)
        # Here for the help text: peerrev.cli takes it off the command line before settings load.
        parser.add_argument("--sample", action="store_true", help="use the sample edition's database")
        return parser

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            with showing_progress():
                if self.prepares_database:
                    database.prepare(may_upgrade_server=self.may_upgrade_server)
                return super().execute(*args, **options)
        except KeyboardInterrupt:
            raise CommandError(self.when_interrupted, returncode=130) from None
        except DatabaseError as error:
            if outages.is_database_away(error):
                raise CommandError(f"The database cannot be used: {outages.reason(error)}") from error
            raise
