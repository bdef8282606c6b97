"""What every model's pages share: a list, a page for one row, and that row's actions."""

import re
from collections.abc import Sequence
from typing import Any, TypeVar

from django.contrib import admin
from django.core.exceptions import ValidationError
from django.db.models import Model, Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import URLPattern, path
from django.views.decorators.http import require_safe

from accounts.users import signed_in
from papers.search import InvalidQuery
from peerrev.core.refusals import Refusal
from peerrev.moderation.admin.actions import Action, perform
from peerrev.moderation.admin.links import desk_url, history_of

M = TypeVar("M", bound=Model)
PAGE_SIZE = 50
LONGEST_SEARCH = 500
NUMBER = re.compile(r"[0-9]{1,15}")


class Pages(admin.ModelAdmin[M]):
    """There is no route to add, change or delete a row, for an admin either.

    The list is not Django's, which counts every row and filters by any column that the address names,
    an email address or a password's hash included. This one goes by key, newest first.
    """

    heading: str
    views: dict[str, Q] = {"all": Q()}  # the list's tabs; the first is the default
    narrowed_by: Sequence[str] = ()  # relations that the address may give an id for
    search_label = ""
    has_row_pages = True
    row_actions: Sequence[Action] = ()

    def search(self, request: HttpRequest, rows: QuerySet[M], text: str) -> QuerySet[M]:
        return rows

    def list_context(self, request: HttpRequest, rows: list[M]) -> dict[str, Any]:
        return {}

    def row_context(self, request: HttpRequest, row: M) -> dict[str, Any]:
        return {}

    def get_urls(self) -> list[URLPattern]:
        guard, name = self.admin_site.admin_view, f"{self.opts.app_label}_{self.opts.model_name}"
        urls = [path("", guard(require_safe(self.list_page)), name=f"{name}_changelist")]
        if self.has_row_pages:
            urls.append(path("<slug:key>/", guard(require_safe(self.row_page)), name=f"{name}_change"))
        for action in self.row_actions:
            route = f"<slug:key>/{action.slug}/"
            urls.append(path(route, guard(self.action_page), {"action": action}, f"{name}_{action.slug}"))
        return urls

    def list_page(self, request: HttpRequest) -> HttpResponse:
        view = request.GET.get("show") or next(iter(self.views))
        if view not in self.views:
            raise Http404(f"This list can show: {', '.join(self.views)}.")
        narrowing = {name: _number(request, name) for name in self.narrowed_by if request.GET.get(name)}
        found = self.get_queryset(request).filter(self.views[view], **narrowing)
        if before := request.GET.get("before"):
            found = found.filter(pk__lt=self._read_key(before))
        text, refusal = request.GET.get("q", "").strip(), None
        try:
            if len(text) > LONGEST_SEARCH or "\x00" in text:
                raise Refusal(f"A search is plain text of up to {LONGEST_SEARCH} characters.")
            found = self.search(request, found, text) if text else found
        except (Refusal, InvalidQuery) as error:
            found, refusal = found.none(), str(error)
        rows = list(found.order_by("-pk")[: PAGE_SIZE + 1])
        context = {
            "pages": self,
            "view": view,
            "narrowing": narrowing,
            "text": text,
            "refusal": refusal,
            "rows": rows[:PAGE_SIZE],
            "older": str(rows[PAGE_SIZE - 1].pk) if len(rows) > PAGE_SIZE else None,
        }
        context |= self.list_context(request, rows[:PAGE_SIZE])
        return render(request, f"admin/lists/{self.opts.model_name}.html", context)

    def row_page(self, request: HttpRequest, key: str) -> HttpResponse:
        row, moderator = self._row(request, key), signed_in(request)
        obstacles = {
            action: action.obstacle(moderator, row)
            for action in self.row_actions
            if (moderator.is_superuser or not action.is_for_admins) and action.applies(row)
        }
        context = {
            "row": row,
            "actions": [action for action, obstacle in obstacles.items() if not obstacle],
            "obstacles": list(dict.fromkeys(filter(None, obstacles.values()))),
            "history": history_of(row),
        }
        context |= self.row_context(request, row)
        return render(request, f"admin/rows/{self.opts.model_name}.html", context)

    def action_page(self, request: HttpRequest, key: str, action: Action) -> HttpResponse:
        row = self._row(request, key)
        return perform(request, action, row, back=desk_url(row))

    def find(self, request: HttpRequest, key: Any) -> M | None:
        return self.get_queryset(request).filter(pk=key).first()

    def _row(self, request: HttpRequest, key: str) -> M:
        if row := self.find(request, self._read_key(key)):
            return row
        raise Http404(f"There is no such {self.opts.verbose_name} for you to see.")

    def _read_key(self, text: str) -> Any:
        try:
            key = self.opts.pk.to_python(text)
            self.opts.pk.run_validators(key)
        except ValidationError as error:
            raise Http404(f"There is no such {self.opts.verbose_name}.") from error
        return key


def _number(request: HttpRequest, name: str) -> int:
    if not NUMBER.fullmatch(request.GET[name]):
        raise Http404(f"The {name} is given by number.")
    return int(request.GET[name])
