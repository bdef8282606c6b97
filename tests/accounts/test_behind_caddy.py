"""The site behind a real Caddy, with the Caddyfile that the manual gives. Only its addresses are changed."""

import socket
import ssl
from contextlib import contextmanager

import httpx
import pytest
import trustme

from accounts.rate_limits import SEARCH
from tests.support.processes import ROOT, free_port, serving
from tests.support.services import PATIENCE, Process, wait_until

CADDYFILE = (ROOT / "deploy/Caddyfile").read_text()
GUARD = "\trequest_header -*_*\n"
NO_CONTACT = "{\n\tadmin off\n\tauto_https off\n\tocsp_stapling off\n}\n"
LIMIT = 2


def is_listening(url):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", httpx.URL(url).port)) == 0


@contextmanager
def caddy(folder, caddyfile, site):
    """Yields a client, and Caddy's addresses with and without TLS."""
    authority, pem, trust = trustme.CA(), folder / "site.pem", ssl.create_default_context()
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(str(pem))
    authority.configure_trust(trust)
    secure, plain = f"https://127.0.0.1:{free_port()}", f"http://127.0.0.1:{free_port()}"
    name, upstream = "papers.example.org {", "127.0.0.1:8000"
    assert name in caddyfile and upstream in caddyfile
    block = caddyfile.replace(upstream, site.removeprefix("http://"))
    (folder / "Caddyfile").write_text(
        NO_CONTACT
        + block.replace(name, f"{secure} {{\n\tbind 127.0.0.1\n\ttls {pem} {pem}")
        + block.replace(name, f"{plain} {{\n\tbind 127.0.0.1")
    )
    homes = dict.fromkeys(["HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"], str(folder))
    process = Process("caddy", ["caddy", "run", "--config", folder / "Caddyfile"], folder, homes).start()
    try:
        wait_until(
            lambda: not process.is_running() or all(map(is_listening, (secure, plain))), "Caddy listens"
        )
        assert process.is_running(), process.log.read_text()
        with httpx.Client(verify=trust, trust_env=False, timeout=PATIENCE) as client:
            yield client, secure, plain
    finally:
        process.kill()


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    variables = {
        "PEERREV_PUBLIC_URL": "https://papers.example.org",
        "PEERREV_PROXIES": "1",
        "PEERREV_RATE_LIMITS": str((LIMIT + 0.5) / SEARCH.count),
    }
    with serving(tmp_path_factory.mktemp("site"), "--offline", **variables) as url:
        yield url


def is_limited(client, url, header):
    """Asks often enough even if a new minute begins meanwhile."""
    forged = [{header: f"192.0.2.{number}"} for number in range(2 * LIMIT + 1)]
    statuses = {client.get(f"{url}/search/?q=agent", headers=each).status_code for each in forged}
    assert statuses <= {200, 429}
    return 429 in statuses


@pytest.mark.slow
def test_a_visitor_chooses_neither_their_address_nor_whether_they_came_by_https(site, tmp_path):
    with caddy(tmp_path, CADDYFILE, site) as (client, secure, plain):
        assert client.get(f"{secure}/accounts/login/").status_code == 200
        for header in ("X-Forwarded-For", "X_Forwarded_For", "x-forwarded_for", "X_FORWARDED-FOR"):
            assert is_limited(client, secure, header), header
        for header in ("X-Forwarded-Proto", "X_Forwarded_Proto"):
            assert client.get(f"{plain}/accounts/login/", headers={header: "https"}).status_code == 301


@pytest.mark.slow
def test_which_they_could_without_the_line_about_underscores(site, tmp_path):
    """If this fails, the web server has come to drop such headers itself, and the line can go."""
    with caddy(tmp_path, CADDYFILE.replace(GUARD, ""), site) as (client, secure, _):
        assert not is_limited(client, secure, "X_Forwarded_For")


def test_the_manual_gives_that_caddyfile():
    without_comments = "".join(
        line for line in CADDYFILE.splitlines(True) if not line.lstrip().startswith("#")
    )
    assert GUARD in without_comments
    assert without_comments in (ROOT / "docs/running.md").read_text()
