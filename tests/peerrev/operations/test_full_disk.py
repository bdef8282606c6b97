"""/healthz when the database cannot write."""

import json
import resource
import shutil
import subprocess
import sys
from contextlib import contextmanager

import pytest
from django.db import connection

from peerrev.operations import disk, tasks
from tests.support.processes import ROOT, environment


@contextmanager
def no_room():
    """The system, or PostgreSQL, really refuses the write, though by a limit and not for lack of blocks."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SET LOCAL temp_file_limit = 0")
            yield
            cursor.execute("RESET temp_file_limit")
        return
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def health(client):
    answer = client.get("/healthz")
    return answer.status_code, answer.json()["status"], answer.json()["disk"]


def test_a_site_that_cannot_write_is_degraded_until_it_can(client, agent):
    tasks.settle()
    assert health(client) == (200, "ok", "ok")
    with no_room():
        found = health(client)
    assert found == (200, "degraded", "full")
    assert health(client) == (200, "ok", "ok")


def test_sqlite_warns_before_the_disk_is_full(client, agent, monkeypatch, settings):
    tasks.settle()
    monkeypatch.setattr(disk, "LOW", 2 * shutil.disk_usage(settings.DATA_DIR).total)
    expected = ("degraded", "low") if connection.vendor == "sqlite" else ("ok", "ok")
    assert health(client)[1:] == expected


ON_A_SMALL_DISK = """
import contextlib, json
from django.conf import settings
from django.test import Client
from peerrev.operations import database, disk, tasks

database.prepare()
tasks.settle()
disk.LOW, filler, seen = 1_000_000, settings.DATA_DIR / "filler", []
for size in (0, 30_000_000, 0):
    with contextlib.suppress(OSError):
        filler.write_bytes(bytes(size))
    report = Client().get("/healthz").json()
    seen.append([report["status"], report["disk"]])
print(json.dumps(seen))
"""
UNSHARE = ["unshare", "--user", "--map-root-user", "--mount"]


def can_mount_a_disk():
    mount = [*UNSHARE, "mount", "-t", "tmpfs", "small", "/tmp"]
    return shutil.which("unshare") and subprocess.run(mount, capture_output=True).returncode == 0


if can_mount_a_disk():  # Linux lets any user, unless a container forbids it. The tests above run anywhere.

    @pytest.mark.slow
    def test_a_disk_that_is_really_full_is_noticed(tmp_path):
        script = 'mount -t tmpfs -o size=20m small "$PEERREV_DATA_DIR" && exec "$@"'
        shell = [sys.executable, "-m", "peerrev", "shell", "--no-imports", "-c", ON_A_SMALL_DISK]
        done = subprocess.run(
            [*UNSHARE, "sh", "-c", script, "sh", *shell],
            env=environment(tmp_path),
            cwd=ROOT,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr
        assert json.loads(done.stdout) == [["ok", "ok"], ["degraded", "full"], ["ok", "ok"]]
