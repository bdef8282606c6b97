import os
import re
import runpy

import pytest

from tests.support.processes import ROOT, peerrev


@pytest.fixture
def load(monkeypatch, tmp_path):
    def settings_with(**variables):
        for name, value in ({"PEERREV_DATA_DIR": str(tmp_path)} | variables).items():
            monkeypatch.setenv(name, value)
        return runpy.run_path(str(ROOT / "peerrev/settings.py"))

    return settings_with


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "mysql://me:hunter2@db/peerrev"),
        ("DATABASE_URL", "postgres://me:hunter2@db:port/peerrev"),
        ("DATABASE_URL", "postgres://me:hunter2@db"),
        ("REDIS_URL", "localhost:6379"),
        ("EMAIL_URL", "mail.example.org"),
        ("EMAIL_URL", "smtp://me:hunter2@mail.example.org:port"),
        ("PEERREV_PUBLIC_URL", "papers.example.org"),
        ("PEERREV_PUBLIC_URL", "https://example.org/papers"),
        ("PEERREV_ARXIV_RSS_URL", "rss.arxiv.org"),
        ("PEERREV_ARXIV_DELAY", "3s"),
        ("PEERREV_RATE_LIMITS", "nan"),
        ("PEERREV_PROXIES", "-1"),
        ("PEERREV_DEBUG", "maybe"),
        ("PEERREV_SIGNUP", "invited"),
        ("PEERREV_LOG_LEVEL", "loud"),
        ("PEERREV_DATA_DIR", os.devnull),
    ],
)
def test_a_bad_setting_is_named_on_one_line_without_its_password(load, name, value):
    with pytest.raises(SystemExit, match=rf"^{name} must be [^\n]+\.$") as stopped:
        load(**{name: value})
    assert "hunter2" not in str(stopped.value)


def test_a_command_prints_that_line_and_no_more(tmp_path):
    done = peerrev(tmp_path, "audit", PEERREV_PROXIES="one")
    assert done.returncode == 1
    assert done.stderr == "PEERREV_PROXIES must be a whole number, 0 or more, not 'one'.\n"


def test_settings_may_be_empty_or_untidy(load):
    found = load(
        PEERREV_PUBLIC_URL=" HTTPS://Papers.Example.org:443/ ", PEERREV_PROXIES="", PEERREV_DEBUG="No"
    )
    assert found["CSRF_TRUSTED_ORIGINS"] == ["https://papers.example.org"]
    assert (found["TRUSTED_PROXIES"], found["DEBUG"], found["SECURE_SSL_REDIRECT"]) == (0, False, True)


def test_the_checks_for_deployment_are_clean_behind_https(tmp_path):
    arguments = ("check", "--deploy", "--fail-level", "DEBUG")
    done = peerrev(tmp_path, *arguments, PEERREV_PUBLIC_URL="https://papers.example.org")
    assert done.returncode == 0, done.stderr


def test_the_manual_names_every_setting_and_command():
    source, manual = (ROOT / "peerrev/settings.py").read_text(), (ROOT / "docs/running.md").read_text()
    commands = [path.stem for path in ROOT.glob("peerrev/desk/management/commands/[a-z]*.py")]
    names = [*re.findall(r'env\.\w+\(\s*"([A-Z_]+)"', source), *commands]
    assert "PEERREV_LOG_LEVEL" in names
    assert [name for name in names if f"`{name}" not in manual] == []
