"""The one schedule of background work, for Celery's beat and for `serve` alike.

Each job runs at start and then at its interval. It finds its own work, so a lost or doubled call is harmless.
"""

from dataclasses import dataclass
from datetime import timedelta


@dataclass(frozen=True)
class Job:
    task: str  # the name that queues and schedules know it by, which it keeps even if it moves
    every: timedelta
    needs_arxiv: bool = False
    moved_to: str = ""

    @property
    def path(self) -> str:
        """Where to import it from."""
        return self.moved_to or self.task

    @property
    def module(self) -> str:
        return self.path.rpartition(".")[0]


RANK_AHEAD = Job("peerrev.operations.picks_tasks.rank_ahead", timedelta(seconds=15))

JOBS = (
    # Only looks whether a round is due: each night, after a failure, or at a moderator's request.
    Job(
        "peerrev.desk.tasks.follow_arxiv",
        timedelta(seconds=15),
        needs_arxiv=True,
        moved_to="peerrev.operations.tasks.follow_arxiv",
    ),
    Job("peerrev.desk.tasks.settle", timedelta(seconds=10), moved_to="peerrev.operations.tasks.settle"),
    Job("peerrev.operations.tasks.fetch_history", timedelta(minutes=1), needs_arxiv=True),
    Job("accounts.tasks.send_mail", timedelta(seconds=3)),
    Job("papers.library.tasks.advance_imports", timedelta(seconds=2)),
    Job("papers.library.tasks.merge_and_tidy", timedelta(minutes=1)),
    Job("papers.library.tasks.look_up_entries", timedelta(seconds=10), needs_arxiv=True),
    Job("peerrev.labs.cards.tasks.look_up_suggestions", timedelta(seconds=7), needs_arxiv=True),
    Job("peerrev.labs.tasks.lapse_old_suggestions", timedelta(hours=1)),
    Job("peerrev.labs.sharing.tasks.mail_agendas", timedelta(minutes=1)),
    Job("peerrev.labs.chat.tasks.queue_posts", timedelta(minutes=1)),
    Job("peerrev.labs.chat.tasks.send_posts", timedelta(seconds=3)),
    RANK_AHEAD,
    Job("peerrev.operations.picks_tasks.forget_old_rankings", timedelta(hours=6)),
    Job("market.proposals.tasks.refresh_trends", timedelta(minutes=1)),
    Job(
        "peerrev.desk.digest.tasks.send_digests",
        timedelta(minutes=15),
        moved_to="peerrev.digest.tasks.send_digests",
    ),
    Job("peerrev.desk.tasks.retypeset", timedelta(minutes=1), moved_to="peerrev.operations.tasks.retypeset"),
    Job(
        "peerrev.desk.tasks.clear_expired_sessions",
        timedelta(days=1),
        moved_to="peerrev.operations.tasks.clear_expired_sessions",
    ),
)


def scheduled(*, with_arxiv: bool) -> list[Job]:
    return [job for job in JOBS if with_arxiv or not job.needs_arxiv]
