"""What someone did in labs, as it reads in her export.

That stays hers after she leaves a lab, but what the lab is called by then does not. So only a membership
gives the name, and the rest give the lab's number.
"""

from collections.abc import Iterator

from django.db.models import QuerySet

from peerrev.moderation.models import ReportedComment
from peerrev.personal_data.sections import Row, columns

memberships = columns("lab", "is_owner", "is_in_league", "wants_mail", "joined_at", name="lab__name")
suggestions = columns("lab", "suggested_at", paper="arxiv_id")
presentations = columns("lab", paper="arxiv_id")
votes = columns("created_at", lab="suggestion__lab", paper="suggestion__arxiv_id")
comments = columns("text", "created_at", lab="suggestion__lab", paper="suggestion__arxiv_id")


def removed_comments(rows: QuerySet[ReportedComment]) -> Iterator[Row]:
    """Not those that were only reported: in a small lab, that would tell by whom."""
    return columns("text", "removed_at")(rows.exclude(removed_at=None))
