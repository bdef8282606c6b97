"""A site's processes, run natively on loopback. Only what is started here is ever stopped or killed."""

import os
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import httpx
import yaml

from tests.support.processes import ROOT, free_port

SERVICES = yaml.safe_load((ROOT / "deploy/compose.yaml").read_text())["services"]
PATIENCE = 180  # seconds; a wait ends as soon as it can, so this only matters on a very slow machine


def wait_until(condition, what, *, every=0.1):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Gave up waiting until {what}.")
        time.sleep(every)
    return result


class Process:
    """A command in a process group of its own, so that a kill takes its children too, as in a container."""

    def __init__(self, name, command, folder, variables):
        self.name, self.command, self.variables = name, list(map(str, command)), variables
        self.log = folder / f"{name}.log"
        self.running = None

    def start(self):
        with self.log.open("a") as log:
            self.running = subprocess.Popen(
                self.command,
                env=os.environ | {"PYTHONUNBUFFERED": "1", "PGAPPNAME": self.name} | self.variables,
                cwd=ROOT,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        return self

    def is_running(self):
        return self.running is not None and self.running.poll() is None

    def children(self):
        """Those that do the work, which leaves out multiprocessing's bookkeeper."""
        listed = ["ps", "-ww", "-o", "pid=,stat=,args=", "--ppid", str(self.running.pid)]
        rows = map(str.split, subprocess.run(listed, capture_output=True, text=True).stdout.splitlines())
        return [int(row[0]) for row in rows if "Z" not in row[1] and "resource_tracker" not in str(row)]

    def kill(self):
        """Says whether there was anything to kill."""
        if was_running := self.is_running():
            with suppress(ProcessLookupError):
                os.killpg(self.running.pid, signal.SIGKILL)
            self.running.wait()
        return was_running


class Redis(Process):
    def __init__(self, folder):
        port = free_port()
        options = ["--bind", "127.0.0.1", "--port", port, "--save", "", "--dir", folder]
        super().__init__("redis", ["redis-server", *options], folder, {})
        self.url = f"redis://127.0.0.1:{port}/0"


class PostgreSQL:
    """Durable, unlike the one that the test suite uses."""

    def __init__(self, folder):
        found = shutil.which("pg_ctl") or max(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"))
        self.pg_ctl, self.folder, self.port = found, folder, free_port()
        self.url = f"postgres://postgres@127.0.0.1:{self.port}/postgres"
        self.user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
        if self.user:
            shutil.chown(folder, self.user)
        self._control("init", "-o", "--username postgres --auth trust --encoding UTF8 --no-locale --no-sync")

    def start(self):
        self._control("start", "-l", self.folder / "log", "-o", f"-p {self.port} -k {self.folder}")

    def kill(self):
        """Without a checkpoint, so that it has to recover as after a crash."""
        if (self.folder / "data/postmaster.pid").exists():
            self._control("stop", "--mode", "immediate")

    def _control(self, *arguments):
        command = [self.pg_ctl, *arguments, "--pgdata", self.folder / "data", "--silent", "-t", str(PATIENCE)]
        subprocess.run(command, user=self.user, cwd="/", check=True)


class Site:
    """Deployed, it runs the commands of deploy/compose.yaml. Otherwise it is `serve` alone, on SQLite."""

    def __init__(self, folder, postgresql, redis, variables):
        self.folder, self.postgresql, self.redis = folder, postgresql, redis
        self.url = f"http://127.0.0.1:{(port := free_port())}"
        self.variables = {
            "PEERREV_DATA_DIR": str(folder / "data"),
            "DATABASE_URL": postgresql.url if postgresql else "",
            "REDIS_URL": redis.url if redis else "",
            "EMAIL_URL": "",
            "PEERREV_SAMPLE": "",
            "PEERREV_PUBLIC_URL": "",
            "DJANGO_SETTINGS_MODULE": "peerrev.settings",
        } | variables
        web, worker, beat = (shlex.split(SERVICES[name]["command"]) for name in ("web", "worker", "beat"))
        self.web = self.process("web", *web, "--host", "127.0.0.1", "--port", port)
        self.workers = [
            self.process(name, *worker, "--hostname", name) for name in ("worker-1", "worker-2") if redis
        ]
        self.background = [*self.workers, self.process("beat", *beat)] if redis else []

    def process(self, name, module, *arguments):
        return Process(name, [sys.executable, "-m", module, *arguments], self.folder, self.variables)

    def start(self):
        self.web.start()
        wait_until(lambda: self.health().get("database") == "ok", "the site answers")
        for process in self.background:
            process.start()

    def health(self):
        try:
            return httpx.get(f"{self.url}/healthz", timeout=PATIENCE, trust_env=False).json()
        except httpx.TransportError:
            return {}

    def logs(self):
        return "".join(f"--- {log.name}\n{log.read_text()}" for log in sorted(self.folder.glob("*.log")))


@contextmanager
def own_site(folder, *, deployed, **variables):
    """Yields a site that is yet to start, with any servers that it needs running."""
    with ExitStack() as cleanup:
        postgresql = redis = None
        if deployed:
            postgresql = PostgreSQL(Path(cleanup.enter_context(tempfile.TemporaryDirectory())))
            redis = Redis(folder)
            for server in (postgresql, redis):
                cleanup.callback(server.kill)
                server.start()
        site = Site(folder, postgresql, redis, variables)
        for process in (site.web, *site.background):
            cleanup.callback(process.kill)
        yield site
