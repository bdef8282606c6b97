"""What the endpoints of one lab share."""

from typing import Any

from django.db.models import QuerySet

from peerrev.api.endpoint import OwnEndpoint, Row
from peerrev.labs.access import membership_of
from peerrev.labs.models import Membership


class LabEndpoint(OwnEndpoint):
    def member(self, lab_id: int, *, as_owner: bool = False) -> Membership:
        """Call it before reading any input, so that a stranger hears nothing but 404."""
        return membership_of(self.user, lab_id, as_owner=as_owner)


def by_place(rows: QuerySet[Row], asked: dict[str, Any]) -> tuple[list[Row], int | None]:
    """One page for a PageQuery of rows that have an order of their own, and the cursor of the next."""
    start = asked.get("cursor", 0)
    end = start + asked["limit"]
    page = list(rows[start : end + 1])
    return page[: asked["limit"]], end if len(page) > asked["limit"] else None
