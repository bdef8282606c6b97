"""The schema and the documented bot, against a running sample edition."""

import re
import subprocess
import sys

import httpx
import pytest
from django.core.management import call_command

from tests.support.processes import ROOT, peerrev, serving


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("api")
    token = peerrev(folder, "create_player", "bot", "--sample").stdout.split()[-1]
    with serving(folder, "--sample", PEERREV_RATE_LIMITS="0") as url:
        yield url, token


def test_the_schema_is_valid_with_no_warnings(tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema.yaml")
    assert "/api/v1/trades/" in (tmp_path / "schema.yaml").read_text()


@pytest.mark.slow
def test_the_documented_bot_trades_once_a_listing(site):
    url, token = site
    bot = re.search(r"```python\n(.*?)```", (ROOT / "docs/api.md").read_text(), re.DOTALL)[1]

    def run():
        done = subprocess.run([sys.executable, "-c", bot, url, token], capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    assert len(re.findall(r"^buy \d+ \S+ done$", run(), re.MULTILINE)) == 3
    assert run() == ""
    portfolio = httpx.get(f"{url}/api/v1/portfolio/", headers={"Authorization": f"Bearer {token}"}).json()
    assert len(portfolio["holdings"]) == 3


@pytest.mark.slow
def test_schemathesis_finds_no_server_error_and_no_mismatch(site, tmp_path):
    url, token = site
    # Random words and ids would only ever meet 404s.
    (tmp_path / "schemathesis.toml").write_text('[parameters]\n"path.word" = "agent"\n')
    checks = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
    options = (
        f"--checks {checks} --phases examples,fuzzing --max-examples 8 --seed 1 --generation-database none"
    )
    done = subprocess.run(
        [
            *(sys.executable, "-m", "schemathesis.cli", "run", f"{url}/api/v1/schema/", *options.split()),
            *("--header", f"Authorization: Bearer {token}"),
        ],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert re.search(r"Tested: ([4-9]\d|\d{3})", done.stdout), done.stdout
