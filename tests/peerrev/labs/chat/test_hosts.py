"""The sample edition and `--offline` keep only loopback. Nothing is sent here."""

import runpy

import pytest
from django.core.management import call_command

from peerrev.operations.management.commands import serve
from tests.support.processes import ROOT, free_port

LISTED = ["chat.invalid", "127.0.0.1:9"]


@pytest.mark.parametrize(("sample", "hosts"), [("0", LISTED), ("1", ["127.0.0.1:9"])])
def test_the_sample_edition_posts_to_no_real_host(monkeypatch, tmp_path, sample, hosts):
    monkeypatch.setenv("PEERREV_DATA_DIR", str(tmp_path))
    monkeypatch.setenv("PEERREV_CHAT_HOSTS", ",".join(LISTED))
    monkeypatch.setenv("PEERREV_SAMPLE", sample)
    assert runpy.run_path(str(ROOT / "peerrev/settings.py"))["CHAT_HOSTS"] == hosts


def test_nor_does_a_site_that_is_offline(committing_db, monkeypatch, settings):
    settings.CHAT_HOSTS, settings.PUBLIC_URL = LISTED, settings.PUBLIC_URL
    monkeypatch.setenv("PEERREV_PUBLIC_URL", settings.PUBLIC_URL)
    monkeypatch.setenv("PEERREV_CHAT_HOSTS", ",".join(LISTED))
    monkeypatch.setattr(serve.scheduler, "start", lambda jobs: None)
    monkeypatch.setattr(serve, "run_web_server", lambda **options: None)
    call_command("serve", "--offline", "--port", free_port())
    assert settings.CHAT_HOSTS == ["127.0.0.1:9"]
    assert serve.os.environ["PEERREV_CHAT_HOSTS"] == "127.0.0.1:9"  # for the web processes
