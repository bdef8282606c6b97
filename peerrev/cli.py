"""The `peerrev` command: Django's command line, plus `--sample`."""

import os
import sys

from django.core.management import execute_from_command_line


def main() -> None:
    arguments = sys.argv[1:]
    # Settings load before a command parses its arguments, so the choice of database travels by environment.
    if "--sample" in arguments:
        os.environ["PEERREV_SAMPLE"] = "1"
        arguments = [argument for argument in arguments if argument != "--sample"]
    os.environ["DJANGO_SETTINGS_MODULE"] = "peerrev.settings"
    execute_from_command_line(["peerrev", *arguments])
