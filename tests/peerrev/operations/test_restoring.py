import gzip
import json
import subprocess
import sys
from contextlib import nullcontext

import pytest
from django.apps.registry import Apps
from django.core.mail import EmailMessage
from django.db import IntegrityError, connection, models

from accounts import outbox
from accounts.models import OutgoingMail
from peerrev.operations.backups import restoring
from peerrev.operations.backups.files import write_backup
from tests.support.processes import ROOT, environment, scratch_postgresql


def test_a_backup_holds_no_mail_that_is_waiting_to_be_sent(owner, settings, tmp_path):
    settings.EMAIL_URL = "smtp://127.0.0.1:9"
    outbox.queue_mail(EmailMessage("Reset", "a-way-in", to=[owner.email]), user=owner)
    assert OutgoingMail.objects.exists()
    write_backup(tmp_path / "site.backup")
    written = gzip.decompress((tmp_path / "site.backup").read_bytes()).decode()
    assert owner.email in written and "a-way-in" not in written


@pytest.fixture
def family(committing_db):
    """Like mentions and papers: children come first in a backup, and have no index by their parent."""
    registry = Apps()

    def model(name, **fields):
        meta = type("Meta", (), {"app_label": "scratch", "apps": registry})
        return type(name, (models.Model,), {"__module__": __name__, "Meta": meta, **fields})

    parent = model("Parent")
    child = model("Child", parent=models.ForeignKey(parent, models.PROTECT, db_index=False))
    registry.get_models = lambda **options: [child, parent]

    def load(*, children, parents):
        lines = [{"table": "scratch.child", "columns": ["id", "parent_id"]}]
        lines += [[key, key] for key in range(1, children + 1)]
        lines += [{"table": "scratch.parent", "columns": ["id"]}, *([key] for key in range(1, parents + 1))]
        restoring._load(iter(lines), registry)
        return child.objects.count()

    with connection.schema_editor() as editor:
        editor.create_model(parent)
        editor.create_model(child)
    yield load
    with connection.schema_editor() as editor:
        editor.delete_model(child)
        editor.delete_model(parent)


def test_rows_may_come_before_what_they_point_at_but_not_without_it(family):
    with pytest.raises(IntegrityError):
        family(children=3, parents=2)
    steps = []
    if connection.vendor == "sqlite":  # which counts its steps; searching for each parent takes millions
        connection.connection.set_progress_handler(lambda: steps.append(1000), 1000)
    try:
        assert family(children=2000, parents=2000) == 2000
    finally:
        if connection.vendor == "sqlite":
            connection.connection.set_progress_handler(None, 0)
    assert sum(steps) < 2000 * 2000 / 2


THERE_AND_BACK = """
import json
from django.core.management import call_command
from accounts.models import User
from tests.support.later_version.models import Badge, Count

call_command("restore", "tests/releases/1/site.backup")
Count.objects.update(badges=-1)
call_command("backup", {backup!r})
call_command("restore", {backup!r}, "--overwrite")
badges = [[bytes(badge.picture).hex(), badge.level] for badge in Badge.objects.all()]
print(json.dumps([User.objects.count(), badges, [count.badges for count in Count.objects.all()]]))
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    "server", [nullcontext, pytest.param(scratch_postgresql, marks=pytest.mark.postgres)]
)
def test_a_restore_runs_later_data_migrations_and_then_rebuilds_what_is_derived(server, tmp_path):
    script = THERE_AND_BACK.format(backup=str(tmp_path / "later.backup"))
    with server() as url:
        done = subprocess.run(
            [sys.executable, "-m", "django", "shell", "--no-imports", "-c", script],
            env=environment(
                tmp_path,
                DATABASE_URL=url or "",
                DJANGO_SETTINGS_MODULE="tests.support.later_version.settings",
            ),
            cwd=ROOT,
            capture_output=True,
            text=True,
        )
    assert done.returncode == 0, done.stderr
    users, badges, counts = json.loads(done.stdout.splitlines()[-1])
    assert users > 0 and badges == [["00ff", 1]] * users and counts == [users]
