import gzip
import json
import re
import shutil
import threading
import uuid
from contextlib import nullcontext
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest

from tests.support.builders import json_lines, numbered
from tests.support.factories import PASSWORD
from tests.support.processes import peerrev, scratch_postgresql, serving


def run(data_dir, *arguments, **options):
    done = peerrev(data_dir, *arguments, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def buy(url, token):
    headers = {"Authorization": f"Bearer {token}", "Idempotency-Key": uuid.uuid4().hex}
    order = {"word": "agent", "side": "buy", "shares": 1}
    return httpx.post(f"{url}/api/v1/trades/", json=order, headers=headers, timeout=60, trust_env=False)


def contents(backup):
    """Every table but the edition's, whose cache version a restore renews."""
    tables = {}
    for line in map(json.loads, gzip.decompress(backup.read_bytes()).splitlines()[1:-1]):
        if isinstance(line, dict):
            rows = tables[line["table"]] = []
        else:
            rows.append(line)
    del tables["papers.edition"]
    return tables


@pytest.fixture(scope="module")
def laptop(tmp_path_factory):
    """A site that was backed up while someone was trading on it."""
    folder = tmp_path_factory.mktemp("laptop")
    papers = numbered(40)[1:] + numbered(1, abstract="An agent named Zoë, for $x^2$.")
    run(folder, "import_papers", "-", input=json_lines(papers).decode())
    run(folder, "create_admin", "Ada", DJANGO_SUPERUSER_PASSWORD=PASSWORD)
    token, done = run(folder, "create_player", "bot").split()[-1], threading.Event()
    with serving(folder, "--offline") as url:
        assert buy(url, token).status_code == 201
        trader = threading.Thread(
            target=lambda: any(done.wait(0.02) or not buy(url, token) for _ in range(300))
        )
        trader.start()
        run(folder, "backup", folder / "site.backup")
        done.set()
        trader.join()
    return SimpleNamespace(backup=folder / "site.backup", token=token)


def check_it_is_the_same_site(laptop, folder, **variables):
    assert "The books are clean" in run(folder, "restore", laptop.backup, **variables)
    run(folder, "backup", folder / "again.backup", **variables)
    assert contents(folder / "again.backup") == contents(laptop.backup)
    check_that_people_carry_on(laptop, folder, **variables)


def check_that_people_carry_on(laptop, folder, **variables):
    with serving(folder, "--offline", **variables) as url, httpx.Client(base_url=url, trust_env=False) as web:
        assert buy(url, laptop.token).status_code == 201
        assert len(web.get("/api/v1/papers/?q=named").json()["results"]) == 1
        csrf = re.search(r'csrfmiddlewaretoken" value="(\w+)', web.get("/accounts/login/").text)[1]
        web.post("/accounts/login/", data={"login": "ada", "password": PASSWORD, "csrfmiddlewaretoken": csrf})
        assert web.get("/admin/").status_code == 200


@pytest.mark.slow
def test_a_restored_site_is_the_same_site(laptop, tmp_path):
    check_it_is_the_same_site(laptop, tmp_path)


@pytest.mark.slow
def test_calls_are_restored_with_their_counts_and_their_winnings(tmp_path):
    play = """
from tests.support.calls import call, next_listings, open_calls_market
from tests.support.factories import user
open_calls_market()
call(ada := user("ada"))
next_listings(9)
call(ada, "dark matter")
next_listings(1)
"""
    first, second = tmp_path / "first.backup", tmp_path / "second.backup"
    run(tmp_path / "old", "migrate")
    run(tmp_path / "old", "shell", "--command", play, PYTHONPATH=str(Path(__file__).parents[3]))
    run(tmp_path / "old", "backup", first)
    assert "The books are clean" in run(tmp_path / "new", "restore", first)
    run(tmp_path / "new", "backup", second)
    assert contents(second) == contents(first)
    assert [len(contents(second)[table]) for table in ("market.call", "market.phrasecount")] == [2, 11]


@pytest.mark.postgres
def test_a_laptops_site_moves_to_a_server(laptop, tmp_path):
    with scratch_postgresql() as url:
        check_it_is_the_same_site(laptop, tmp_path, DATABASE_URL=url)
        check_that_nothing_is_lost_unasked(laptop, tmp_path, DATABASE_URL=url)


@pytest.fixture(scope="module")
def earlier_backup(laptop, tmp_path_factory):
    """Of the same site, taken back to before it had openings or search."""
    folder = tmp_path_factory.mktemp("earlier")
    shutil.copytree(laptop.backup.parent, folder, dirs_exist_ok=True)
    for app in ("market", "papers"):
        run(folder, "migrate", app, "0001")
    run(folder, "backup", folder / "earlier.backup")
    assert b"market.opening" not in gzip.decompress((folder / "earlier.backup").read_bytes())
    return folder / "earlier.backup"


@pytest.mark.slow
@pytest.mark.parametrize(
    "server", [nullcontext, pytest.param(scratch_postgresql, marks=pytest.mark.postgres)]
)
def test_a_backup_from_an_earlier_version_is_upgraded_as_it_is_restored(
    laptop, earlier_backup, tmp_path, server
):
    with server() as url:
        assert "The books are clean" in run(tmp_path, "restore", earlier_backup, DATABASE_URL=url or "")
        check_that_people_carry_on(laptop, tmp_path, DATABASE_URL=url or "")


@pytest.mark.slow
def test_restoring_overwrites_only_when_asked_and_only_with_a_whole_backup(laptop, tmp_path):
    check_that_nothing_is_lost_unasked(laptop, tmp_path)


def check_that_nothing_is_lost_unasked(laptop, folder, **variables):
    run(folder, "create_player", "precious", **variables)
    assert "--overwrite" in peerrev(folder, "restore", laptop.backup, **variables).stderr
    (folder / "cut").write_bytes(laptop.backup.read_bytes()[:-200])
    assert "is cut off" in peerrev(folder, "restore", folder / "cut", "--overwrite", **variables).stderr
    assert "is taken" in peerrev(folder, "create_player", "precious", **variables).stderr
    assert "Players: 1." in run(folder, "restore", laptop.backup, "--overwrite", **variables)


def test_a_backup_is_private_and_never_replaces_another_kind_of_file(laptop):
    assert laptop.backup.stat().st_mode & 0o077 == 0
    thesis = laptop.backup.with_name("thesis.tex")
    thesis.write_text("Years of work")
    assert peerrev(thesis.parent, "backup", thesis).returncode == 1
    assert thesis.read_text() == "Years of work"
