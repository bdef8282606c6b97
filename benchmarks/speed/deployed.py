"""Celery and Redis beside a site, as deploy/compose.yaml has them. Run as a module, it is their beat."""

import shlex
import sys
from contextlib import ExitStack, contextmanager
from dataclasses import replace

from tests.support.services import SERVICES, Process, Redis


@contextmanager
def with_celery(site):
    """Yields the site, whose background work is now Celery's."""
    redis = Redis(site.folder)
    site = replace(site, redis=redis.url)
    commands = {"worker": shlex.split(SERVICES["worker"]["command"]), "beat": [__name__]}
    celery = [
        Process(name, [sys.executable, "-m", *command], site.folder, site.environment)
        for name, command in commands.items()
    ]
    with ExitStack() as cleanup:
        for process in (redis, *celery):
            cleanup.callback(process.kill)
            process.start()
        yield site


if __name__ == "__main__":
    from peerrev.operations import jobs

    jobs.JOBS = tuple(jobs.scheduled(with_arxiv=False))  # a benchmark must never reach arXiv

    from peerrev.celery import app

    app.start(["beat"])
