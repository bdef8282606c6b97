"""A scratch site on either database, and its processes."""

import json
import os
import secrets
import shutil
import socket
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from urllib.parse import urlsplit

import psycopg

from tests.support.processes import ROOT


@dataclass(frozen=True)
class Run:
    seconds: float
    cpu_seconds: float  # with its children's, but not PostgreSQL's
    megabytes: float  # its peak resident memory and its children's, added up
    output: str


@dataclass(frozen=True)
class Site:
    work: Path
    name: str
    postgres: str | None  # a server's URL, or None for SQLite
    port: int
    redis: str = ""

    @property
    def folder(self):
        return self.work / f"{'postgresql' if self.postgres else 'sqlite'}-{self.name}"

    @property
    def database(self):
        return f"speed_{self.name}"

    @property
    def url(self):
        return urlsplit(self.postgres)._replace(path=self.database).geturl() if self.postgres else ""

    @property
    def environment(self):
        inherited = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith("PEERREV_") and name != "EMAIL_URL"
        }
        return inherited | {
            "DATABASE_URL": self.url,
            "REDIS_URL": self.redis,
            "DJANGO_SETTINGS_MODULE": "peerrev.settings",
            "PEERREV_DATA_DIR": str(self.folder),
            "PEERREV_RATE_LIMITS": "1000000",  # counted as ever, and never reached
            "PEERREV_LOG_LEVEL": "error",
            "PYTHONUNBUFFERED": "1",
            "PYTHONPATH": str(ROOT),
        }

    def create(self):
        self.drop()
        self.folder.mkdir(parents=True)
        self._on_server(f"CREATE DATABASE {self.database}")

    def drop(self):
        shutil.rmtree(self.folder, ignore_errors=True)
        self._on_server(f"DROP DATABASE IF EXISTS {self.database} WITH (FORCE)")

    @contextmanager
    def copy(self):
        """For a row that changes the site."""
        scratch = replace(self, name="scratch")
        scratch.drop()
        try:
            shutil.copytree(self.folder, scratch.folder)
            self._on_server(f"CREATE DATABASE {scratch.database} TEMPLATE {self.database} STRATEGY FILE_COPY")
            os.sync()  # or the row's first commit would wait for the copy
            yield scratch
        finally:
            scratch.drop()

    def connect(self):
        if self.postgres:
            return psycopg.connect(self.url, autocommit=True)
        return closing(sqlite3.connect(self.folder / "peerrev.sqlite3", timeout=60, isolation_level=None))

    def run(self, module, *arguments):
        command = [sys.executable, "-m", module, *map(str, arguments)]
        began = time.perf_counter()
        with subprocess.Popen(command, env=self.environment, stdout=subprocess.PIPE, text=True) as process:
            output, children = "", 0
            for number, line in enumerate(
                process.stdout, 1
            ):  # an import prints one for each file; `ps` is slow
                output += line
                if number % 10 == 3:
                    children = max(children, _memory_of_children(process.pid))
            _, status, usage = os.wait4(process.pid, 0)
        if status:
            raise SystemExit(f"{module} {arguments[0]} failed:\n{output}")
        megabytes = (usage.ru_maxrss + children) / 1e3
        return Run(time.perf_counter() - began, usage.ru_utime + usage.ru_stime, megabytes, output)

    def call(self, function, *arguments):
        """Run `module.function` of the `inside` package, in a process that has this site's Django."""
        run = self.run("benchmarks.speed.inside", function, json.dumps(arguments, default=str))
        return json.loads(run.output.splitlines()[-1])

    @contextmanager
    def serving(self):
        if _is_listening(self.port):
            raise SystemExit(f"Port {self.port} is in use. Choose another with --port.")
        command = [
            sys.executable,
            "-m",
            "benchmarks.speed.serving",
            "serve",
            "--offline",
            f"--port={self.port}",
        ]
        with subprocess.Popen(command, env=self.environment, stdout=subprocess.DEVNULL) as server:
            try:
                while not _is_listening(self.port):
                    if server.poll() is not None:
                        raise SystemExit("The server did not start.")
                    time.sleep(0.1)
                yield self
            finally:
                server.terminate()

    def _on_server(self, statement):
        if self.postgres:
            with psycopg.connect(self.postgres, autocommit=True) as server:
                server.execute(statement)


def expire_pages(database):
    """What hiding a paper does to the cache: everything expires."""
    version = secrets.randbits(62)
    topics = json.dumps({"other topics": version})
    database.execute(f"UPDATE papers_edition SET cache_version = {version}, topic_versions = '{topics}'")


def expire_counts(database):
    """What a change to the listings does: all that depends on papers expires, but no day's own papers."""
    version = secrets.randbits(62)
    [(stored,)] = database.execute("SELECT CAST(topic_versions AS text) FROM papers_edition").fetchall()
    topics = json.dumps(json.loads(stored) | {"papers": version})
    database.execute(f"UPDATE papers_edition SET cache_version = {version}, topic_versions = '{topics}'")


def _memory_of_children(pid):
    """In kilobytes."""
    processes = subprocess.check_output(["ps", "-A", "-o", "ppid=,rss="], text=True).splitlines()
    return sum(int(size) for parent, size in map(str.split, processes) if int(parent) == pid)


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
