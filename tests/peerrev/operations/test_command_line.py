import re
import tomllib

import pytest
from django.core.management import get_commands

from tests.support.processes import ROOT, peerrev


@pytest.mark.parametrize("arguments", [[], ["--help"], ["help", "--sample"]])
def test_help_lists_just_the_sites_own_commands_and_makes_no_data_folder(tmp_path, arguments):
    listed = re.findall(r"^  (\w+)  ", peerrev(tmp_path / "data", *arguments).stdout, re.MULTILINE)
    assert set(listed) == {name for name, app in get_commands().items() if app == "peerrev.operations"}
    assert not (tmp_path / "data").exists()


def test_djangos_commands_are_listed_when_asked_for(tmp_path):
    assert {"migrate", "serve"} < set(peerrev(tmp_path, "help", "--commands").stdout.split())


def test_the_version_is_the_projects(tmp_path):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert peerrev(tmp_path, "--version").stdout == f"peerrev {project['version']}\n"
