"""What people stored with a release opens whole: in place, and from its backup into either database."""

import gzip
import json
import subprocess
import sys
from contextlib import nullcontext
from fnmatch import fnmatchcase
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.apps import apps

from peerrev.core.derived import is_derived
from tests.releases.changes import CORRECTED, REWRITTEN
from tests.releases.visit import METHODS
from tests.support.processes import ROOT, environment, scratch_postgresql

HERE = Path(__file__).parent
WAYS = {
    "in place": ("upgrade", nullcontext, []),
    "restored to SQLite": ("restore", nullcontext, []),
    "restored to PostgreSQL": ("restore", scratch_postgresql, [pytest.mark.postgres]),
}
CASES = [
    pytest.param((found.parent, way, server), id=f"{found.parent.name} {name}", marks=marks)
    for found in sorted(HERE.glob("*/site.json"))
    for name, (way, server, marks) in WAYS.items()
]


def open_site(release, way, server, folder):
    (folder / "secret-key").write_text(json.loads((release / "site.json").read_text())["secret_key"])
    if way == "upgrade":
        (folder / "peerrev.sqlite3").write_bytes(
            gzip.decompress((release / "peerrev.sqlite3.gz").read_bytes())
        )
    with server() as url:
        done = subprocess.run(
            [sys.executable, "-m", "tests.releases.visit", release, way],
            env=environment(folder, DATABASE_URL=url or ""),
            cwd=ROOT,
            capture_output=True,
            text=True,
        )
    assert done.returncode == 0, done.stderr
    return SimpleNamespace(**json.loads((folder / "seen.json").read_text()))


def rows_in(backup):
    """By table, and then by primary key, which comes first."""
    tables = {}
    for line in map(json.loads, gzip.decompress(backup.read_bytes()).splitlines()[1:-1]):
        if isinstance(line, dict):
            table, columns = line["table"], line["columns"]
        else:
            tables.setdefault(table, {})[str(line[0])] = dict(zip(columns, line, strict=True))
    return tables


def losses(old, new, place=""):
    """Where `new` lacks something of `old`, or has another value. It may have more fields."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old:
            yield from losses(old[key], new.get(key, "(missing)"), f"{place}.{key}".lstrip("."))
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for number, pair in enumerate(zip(old, new, strict=True)):
            yield from losses(*pair, f"{place}.{number}")
    elif old != new or type(old) is not type(new):
        yield place, f"was {old!r:.200}, is {new!r:.200}"


def lost_rows(release, folder):
    after = rows_in(folder / "upgraded.backup")
    derived = {model._meta.label_lower for model in apps.get_models() if is_derived(model)}
    for table, rows in rows_in(release / "site.backup").items():
        if table not in {*REWRITTEN, *derived}:
            for place, what in losses(rows, after.get(table, {})):
                if ".".join([table, *place.split(".")[1:2]]) not in REWRITTEN:
                    yield f"{table} {place} {what}"


def changed_answers(release, api):
    for phase, requests in json.loads((release / "api.json").read_text()).items():
        for old, new in zip(requests, api[phase], strict=True):
            method = next(name for name in METHODS if name in old)
            for place, what in losses(old, new):
                where = f"{method.upper()} {old[method]}: {place}"
                if not any(fnmatchcase(where, pattern) for pattern in CORRECTED):
                    yield f"{where} {what}"


@pytest.mark.parametrize("case", CASES)
def test_a_releases_site_opens_whole_and_its_people_carry_on(case, tmp_path):
    """One test, since opening the site is the slow part."""
    release, seen = case[0], open_site(*case, tmp_path)
    faults = [*lost_rows(release, tmp_path), *changed_answers(release, seen.api)]
    faults += [f"{way} gave {status}" for way, status in seen.let_in.items() if status != 200]
    faults += [f"{way} gave {status}" for way, status in seen.kept_out.items() if status != 302]
    assert not faults, "\n".join(faults[:60])
    assert any(each.get("post") == "trades/" and each["status"] == 201 for each in seen.api["once_open"])
    assert "The books are clean" in seen.first_audit
    assert "The books are clean" in seen.last_audit


def test_the_comparison_allows_new_fields_and_nothing_else():
    old = {"a": 1, "b": [{"c": None}]}
    assert not list(losses(old, {"a": 1, "b": [{"c": None, "d": 2}], "e": 3}))
    for new in ({"a": True, "b": [{"c": None}]}, {"a": 1, "b": [{}]}, {"a": 1, "b": []}, {"a": 1}):
        assert len(list(losses(old, new))) == 1
