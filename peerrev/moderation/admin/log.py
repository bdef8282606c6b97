from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from accounts.models import ModerationEntry
from peerrev.moderation.admin.links import with_targets
from peerrev.moderation.admin.pages import Pages
from peerrev.moderation.admin.site import desk


@admin.register(ModerationEntry, site=desk)
class LogPages(Pages[ModerationEntry]):
    heading = "Log"
    search_label = "Moderator, action or reason"
    has_row_pages = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[ModerationEntry]:
        return ModerationEntry.objects.select_related("moderator")

    def search(
        self, request: HttpRequest, rows: QuerySet[ModerationEntry], text: str
    ) -> QuerySet[ModerationEntry]:
        return rows.filter(
            Q(moderator__username__iexact=text) | Q(action__icontains=text) | Q(reason__icontains=text)
        )

    def list_context(self, request: HttpRequest, rows: list[ModerationEntry]) -> dict[str, Any]:
        return {"history": with_targets(rows)}
