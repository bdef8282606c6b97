"""The `peerrev` command: Django's command line, with `--sample` and a help and a version of its own."""

import os
import sys
from importlib.metadata import version

from django.core.management import execute_from_command_line

# Written out, so that asking for help needs no settings and makes no data folder.
HELP = """\
usage: peerrev COMMAND [--sample] [options]

Peer Revenue: read arXiv each morning, with a word market in its margin.

  serve           Serve the site, and keep it up to date with arXiv
  fetch_papers    Catch up with arXiv once, then settle
  import_papers   Store papers from files, then settle
  create_admin    Make an admin or a moderator
  create_player   Make an account for a bot, and print its API token
  audit           Check the books
  backup          Write the whole site to one file
  restore         Put a backup back
  retypeset       Redo the papers stored by an older typesetter

With --sample, a command works on the sample edition, whose papers and players are invented.
`peerrev COMMAND --help` says more, and `peerrev --version` gives the version.
Django's commands, such as migrate and changepassword, work too: `peerrev help --commands` lists all."""


def main() -> None:
    arguments = sys.argv[1:]
    # Settings load before a command parses its arguments, so the choice of database travels by environment.
    if "--sample" in arguments:
        os.environ["PEERREV_SAMPLE"] = "1"
        arguments = [argument for argument in arguments if argument != "--sample"]
    match arguments:
        case [] | ["help" | "--help" | "-h"]:
            print(HELP)
        case ["version" | "--version"]:
            print(f"peerrev {version('peerrev')}")
        case _:
            os.environ["DJANGO_SETTINGS_MODULE"] = "peerrev.settings"
            execute_from_command_line(["peerrev", *arguments])
