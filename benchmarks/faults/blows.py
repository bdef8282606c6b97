"""The faults. A process that is killed whole is started again, as a container would be, and no more."""

import os
import random
import signal
import time
from collections import Counter
from contextlib import suppress

from django.db import connection

from market.settlements.settling import latest_settlement, unsettled_listings
from papers.models import Listing
from peerrev.operations.tasks import settle
from tests.support.services import wait_until

LISTINGS = 5  # a night, so that settling lasts long enough to be hit
OUTAGE = 6  # seconds
PROMPT = 5  # seconds for a 503, which is half of what the pool would wait
CELERY_TRIPPED = "ValueError: file descriptor is None"


class Blows:
    def __init__(self, site, nights, load, seed):
        self.site, self.nights, self.load, self.chance = site, nights, load, random.Random(seed)
        self.kills, self.mid_settlement, self.problems, self.notes = Counter(), 0, [], []

    def web_process(self, delay, choice):
        time.sleep(delay)
        children = wait_until(self.site.web.children, "there are web processes")
        self._kill_children("web process", [children[choice % len(children)]])

    def import_(self):
        """Half are killed as they store or count, and half once they have begun to settle."""
        waits_for_settlement, delay = self.chance.random() < 0.5, self.chance.random()
        importer = self.site.process("import", "peerrev", "import_papers", self.nights.announce(LISTINGS))
        importer.log.unlink(missing_ok=True)
        importer.start()
        try:
            if waits_for_settlement:
                self._wait_for_settlement(delay, importer)
            else:
                self._wait_for_storing(importer)
                time.sleep(delay / 5)
        finally:
            self._count("import", importer.kill())

    def settler(self):
        """Whatever settles in the background: a worker or its processes, or `serve` on one machine."""
        is_whole, delay = self.chance.random() < 0.5, self.chance.random()
        self.nights.store(LISTINGS)
        if not self.site.workers:
            self._wait_for_settlement(delay)
            return self._restart("serve", self.site.web)
        settle.delay()  # as beat would within seconds
        self._wait_for_settlement(delay)
        worker = self._busy_worker()
        if is_whole:
            return self._restart("worker", worker)
        return self._kill_children("worker's processes", worker.children())

    def serve(self):
        self._restart("serve", self.site.web)

    def beat(self):
        self._restart("beat", self.site.background[-1])

    def redis(self):
        self.site.redis.kill()
        began, traded = time.monotonic(), len(self.load.trades)
        time.sleep(OUTAGE)
        wait_until(lambda: len(self.load.trades) > traded + 10, "trades are made without Redis")
        pages, health = self._pages_since(began), self.site.health()
        self.site.redis.start()
        self.nights.store(1)  # which only workers that have found Redis again can settle
        if {status for _, status in pages} != {200} or health["redis"] != "down":
            self.problems.append(f"Without Redis, pages gave {pages} and /healthz gave {health}.")
        self.notes.append(f"Without Redis: {len(pages)} pages and {len(self.load.trades) - traded} trades.")

    def postgresql(self):
        delay = self.chance.random()
        self.nights.store(LISTINGS)
        settle.delay()
        self._wait_for_settlement(delay)
        connection.close()
        self.site.postgresql.kill()
        began = time.monotonic()
        time.sleep(OUTAGE)
        pages, health = self._pages_since(began), self.site.health()
        self.site.postgresql.start()
        slowest = max(seconds for seconds, _ in pages)
        if {status for _, status in pages} != {503} or slowest > PROMPT or health["database"] != "down":
            self.problems.append(f"Without PostgreSQL, pages gave {pages} and /healthz gave {health}.")
        self.notes.append(f"Without PostgreSQL: {len(pages)} pages gave 503, the slowest in {slowest:.2f} s.")

    def restart_tripped_workers(self):
        """Celery exits if it loses Redis before it has replaced killed processes. Compose starts it again."""
        for worker in self.site.workers:
            if not worker.is_running() and CELERY_TRIPPED in worker.log.read_text()[-300:]:
                with suppress(ProcessLookupError):
                    os.killpg(worker.running.pid, signal.SIGKILL)
                worker.start()
                self.notes.append(f"{worker.name} exited on losing Redis, and was started again.")

    def _pages_since(self, began):
        def pages():
            return [(seconds, status) for asked, seconds, status in self.load.pages if asked > began]

        return wait_until(pages, "a page is answered")

    def _wait_for_storing(self, importer):
        def has_begun():
            return Listing.objects.filter(day=self.nights.days[-1]).exists() or not importer.is_running()

        wait_until(has_begun, "the import stores papers", every=0.01)

    def _wait_for_settlement(self, delay, importer=None):
        """Until the first of the new listings has settled, and then a little into the others."""
        first = self.nights.days[-LISTINGS]

        def has_begun():
            return latest_settlement().day >= first or (importer and not importer.is_running())

        wait_until(has_begun, "a listing settles", every=0.01)
        time.sleep(delay / 8)

    def _busy_worker(self):
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT application_name FROM pg_stat_activity WHERE application_name LIKE 'worker%'"
                " ORDER BY backend_xid IS NULL, state_change DESC"
            )
            (name,) = cursor.fetchone() or [None]
        return next((worker for worker in self.site.workers if worker.name == name), self.site.workers[0])

    def _restart(self, what, process):
        self._count(what, process.kill())
        process.start()

    def _kill_children(self, what, children):
        with suppress(ProcessLookupError):
            for child in children:
                os.kill(child, signal.SIGKILL)
            self._count(what, bool(children))

    def _count(self, what, was_killed):
        self.kills[what] += was_killed
        if was_killed and what != "web process":
            self.mid_settlement += unsettled_listings(latest_settlement()).exists()
