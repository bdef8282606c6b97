"""The one schedule of background work, for Celery's beat and for `serve` alike.

Each job runs at start and then at its interval. It finds its own work, so a lost or doubled call is harmless.
"""

from dataclasses import dataclass
from datetime import timedelta


@dataclass(frozen=True)
class Job:
    path: str  # where to import it from
    every: timedelta
    needs_arxiv: bool = False
    name: str = ""  # if it has moved: a task keeps the name that queues and schedules know it by

    @property
    def task(self) -> str:
        return self.name or self.path

    @property
    def module(self) -> str:
        return self.path.rpartition(".")[0]


JOBS = (
    # Only looks whether a round is due: each night, after a failure, or at a moderator's request.
    Job(
        "peerrev.operations.tasks.follow_arxiv",
        timedelta(seconds=15),
        needs_arxiv=True,
        name="peerrev.desk.tasks.follow_arxiv",
    ),
    Job("peerrev.operations.tasks.settle", timedelta(seconds=10), name="peerrev.desk.tasks.settle"),
    Job("market.proposals.tasks.refresh_trends", timedelta(minutes=1)),
    Job(
        "peerrev.digest.tasks.send_digests",
        timedelta(minutes=15),
        name="peerrev.desk.digest.tasks.send_digests",
    ),
    Job("peerrev.operations.tasks.retypeset", timedelta(minutes=1), name="peerrev.desk.tasks.retypeset"),
    Job(
        "peerrev.operations.tasks.clear_expired_sessions",
        timedelta(days=1),
        name="peerrev.desk.tasks.clear_expired_sessions",
    ),
)


def scheduled(*, with_arxiv: bool) -> list[Job]:
    return [job for job in JOBS if with_arxiv or not job.needs_arxiv]
