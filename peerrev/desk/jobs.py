"""The one schedule of background work, for Celery's beat and for `serve` alike.

Each job runs at start and then at its interval. It finds its own work, so a lost or doubled call is harmless.
"""

from dataclasses import dataclass
from datetime import timedelta


@dataclass(frozen=True)
class Job:
    task: str  # its name, which is also where to import it from
    every: timedelta
    needs_arxiv: bool = False

    @property
    def module(self) -> str:
        return self.task.rpartition(".")[0]


JOBS = (
    # Only looks whether a round is due: each night, after a failure, or at a moderator's request.
    Job("peerrev.desk.tasks.follow_arxiv", timedelta(seconds=15), needs_arxiv=True),
    Job("peerrev.desk.tasks.settle", timedelta(seconds=10)),
    Job("market.proposals.tasks.refresh_trends", timedelta(minutes=1)),
    Job("peerrev.desk.digest.tasks.send_digests", timedelta(minutes=15)),
    Job("peerrev.desk.tasks.retypeset", timedelta(minutes=1)),
    Job("peerrev.desk.tasks.clear_expired_sessions", timedelta(days=1)),
)


def scheduled(*, with_arxiv: bool) -> list[Job]:
    return [job for job in JOBS if with_arxiv or not job.needs_arxiv]
