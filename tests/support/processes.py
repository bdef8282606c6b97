"""Running the real `peerrev` command against a data folder of a test's own."""

import os
import shutil
import socket
import subprocess
import sys
import time
import uuid
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import psycopg

ROOT = Path(__file__).resolve().parents[2]
COMMAND = [sys.executable, "-m", "peerrev"]
CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)


def environment(data_dir, **variables):
    return os.environ | {"PEERREV_DATA_DIR": str(data_dir), "DATABASE_URL": ""} | variables


def peerrev(data_dir, *arguments, input=None, **variables):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        env=environment(data_dir, **variables),
        cwd=ROOT,
        input=input or "",
        capture_output=True,
        text=True,
        timeout=180,
    )


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def serving(data_dir, *arguments, **variables):
    """Yields the site's address. What it prints goes to serve.log in the data folder."""
    port = free_port()
    url, log = f"http://127.0.0.1:{port}", Path(data_dir) / "serve.log"
    with log.open("w") as output:
        server = subprocess.Popen(
            [*COMMAND, "serve", "--port", str(port), *arguments],
            env=environment(data_dir, **variables),
            cwd=ROOT,
            stdout=output,
            stderr=subprocess.STDOUT,
        )
    try:
        _wait_until_up(server, url, log)
        yield url
    finally:
        server.terminate()
        server.wait(timeout=30)


def _wait_until_up(server, url, log):
    deadline = time.monotonic() + 120
    while server.poll() is None and time.monotonic() < deadline:
        try:
            httpx.get(f"{url}/static/icon.svg", timeout=60, trust_env=False)
            return
        except httpx.TransportError:
            time.sleep(0.1)
    raise AssertionError(f"The site did not start:\n{log.read_text()}")


@contextmanager
def scratch_postgresql():
    """Yields the URL of a new, empty database on the server that TEST_DATABASE_URL names."""
    server, name = urlsplit(os.environ["TEST_DATABASE_URL"]), f"peerrev_scratch_{uuid.uuid4().hex[:12]}"
    with psycopg.connect(server._replace(path="/postgres").geturl(), autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
        try:
            yield server._replace(path=f"/{name}").geturl()
        finally:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")
