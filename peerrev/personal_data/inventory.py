"""Every relation to an account, with what export and deletion do about it. A test fails on a missing one."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from django.contrib.admin.models import LogEntry
from django.db.models import Model, QuerySet

from accounts.models import ApiToken, ModerationEntry, OutgoingMail, User
from market.models import Call, Holding, Order, Player, Trade, Transfer, Worth
from market.proposals.models import Proposal
from papers.library import personal_data as library
from papers.library.models import FeedKey, Import, Library, OwnEntry, SavedPaper, Tag
from papers.picks import personal_data as picks
from papers.picks.models import Interest, Rating, StoredRanking
from papers.reading.models import Filters, ReadMark, Watch
from peerrev.digest.models import Subscription
from peerrev.labs.models import Arrival, Comment, Membership, Removal, Suggestion, Vote
from peerrev.moderation.models import Report, ReportedComment
from peerrev.personal_data import labs, sections
from peerrev.personal_data.sections import columns

Rows = QuerySet[Any]


@dataclass(frozen=True)
class Store:
    model: type[Model]
    field: str  # which points at the user or the player
    section: str | None  # of the export
    export: Callable[[Rows], Iterable[dict[str, Any]]] | None
    erase: Callable[[Rows], object]

    def rows_of(self, user: User) -> Rows:
        return self.model._base_manager.filter(**{self.field: user.pk}).order_by("pk")


def _delete(rows: Rows) -> None:
    rows.delete()


def _keep(rows: Rows) -> None:
    """The books and the log are append-only. They hold the account's number, and never its name."""


def _blank(**values: object) -> Callable[[Rows], int]:
    return lambda rows: rows.update(**values)


def _erase_proposals(rows: Rows) -> None:
    rows.filter(word=None).delete()
    rows.update(reason="")  # what is left are listed words, which are the market's now


def _erase_reports_about(rows: Rows) -> None:
    rows.filter(state=Report.State.OPEN).update(state=Report.State.MOOT)
    rows.update(text="")


def _erase_reported_comments(rows: Rows) -> None:
    _erase_reports_about(Report.objects.filter(comment__in=rows))
    rows.update(text="")


# Secrets are never exported: a download is easier to lose than an account.
STORES = [
    Store(EmailAddress, "user", "email_addresses", columns("email", "primary", "verified"), _delete),
    Store(Authenticator, "user", "two_factor", columns("type", "created_at", "last_used_at"), _delete),
    Store(
        ApiToken, "user", "api_tokens", columns("name", "can_trade", "created_at", "last_used_on"), _delete
    ),
    Store(OutgoingMail, "user", "mail_waiting", columns("to", "subject", "created_at"), _delete),
    Store(User.groups.through, "user", "groups", columns(group="group__name"), _delete),
    Store(Watch, "user", "watches", columns("kind", "value", "position", "since"), _delete),
    Store(
        Filters,
        "user",
        "reading_filters",
        columns("cross_lists", "replacements", "mutes", "best_first", "compact"),
        _delete,
    ),
    Store(ReadMark, "user", "marked_read", sections.read_marks, _delete),
    Store(SavedPaper, "user", "library", library.saved_papers, _delete),
    Store(OwnEntry, "user", "library_entries", library.own_entries, _delete),
    Store(Tag, "user", "library_tags", library.tags, _delete),
    Store(Import, "user", "library_imports", library.imports, _delete),
    Store(Library, "user", "library_changes", columns("revision"), _delete),
    Store(Rating, "user", "ratings", picks.ratings, _delete),
    Store(Interest, "user", "interests", picks.interests, _delete),
    Store(FeedKey, "user", "private_feed", lambda rows: [{"is_on": rows.exists()}], _delete),
    Store(Subscription, "user", "digest", columns("frequency", "covered_through"), _delete),
    Store(Membership, "user", "labs", labs.memberships, _keep),  # she has left them all by then
    Store(Removal, "user", "labs_removed_from", columns("lab"), _delete),
    Store(Suggestion, "suggested_by", "lab_suggestions", labs.suggestions, _blank(suggested_by=None)),
    Store(Suggestion, "presenter", "lab_presentations", labs.presentations, _blank(presenter=None)),
    Store(Vote, "user", "lab_votes", labs.votes, _delete),
    Store(Comment, "author", "lab_comments", labs.comments, _delete),
    Store(ReportedComment, "author", "lab_comments_removed", labs.removed_comments, _erase_reported_comments),
    Store(Player, "user", "player", sections.player, _blank(seen_day=None, seen_before_day=None)),
    Store(Holding, "player", "holdings", sections.holdings, _keep),  # the forfeit has left none
    Store(Order, "player", "orders", sections.orders, _delete),
    Store(Trade, "player", "trades", sections.trades, _keep),
    Store(Call, "player", "calls", sections.calls, _keep),  # the forfeit has left none open
    Store(Transfer, "player", "transfers", sections.transfers, _keep),
    Store(Worth, "player", "worth_history", sections.worths, _delete),
    Store(Proposal, "proposer", "proposals", sections.proposals, _erase_proposals),
    Store(Report, "reporter", "reports", sections.reports, _blank(reporter=None, text="")),
    Store(ModerationEntry, "moderator", "moderation_by_you", sections.moderation, _keep),
    # Not exported: other people's words, which would tell who reported.
    Store(Report, "player", None, None, _erase_reports_about),
    # Not exported: the log's entries, above, say the same.
    Store(Proposal, "decided_by", None, None, _keep),
    # Not exported: worked out from the library, ratings and interests, above.
    Store(StoredRanking, "user", None, None, _delete),
    # Not exported: a lab's invitation, which is a secret.
    Store(Arrival, "user", None, None, _delete),
    # Not exported: Django's own tables, to which this site writes nothing.
    Store(User.user_permissions.through, "user", None, None, _delete),
    Store(LogEntry, "user", None, None, _delete),
]
