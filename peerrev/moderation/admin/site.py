from typing import Any

from django.contrib import admin
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, URLResolver, include, path, reverse
from django.views.decorators.http import require_safe

from accounts.users import signed_in
from peerrev.core.redirects import is_on_this_site
from peerrev.moderation.admin import front, new_words, paired_trades
from peerrev.moderation.admin.actions import perform
from peerrev.moderation.moderators import is_moderator


class Desk(admin.AdminSite):
    """Not Django's default site, on which other apps register editors of groups, addresses and secrets."""

    def has_permission(self, request: HttpRequest) -> bool:
        return is_moderator(request.user)

    def get_urls(self) -> list[URLResolver | URLPattern]:
        """Without Django's own password form, autocomplete and "view on site", which reaches any row."""
        urls: list[URLResolver | URLPattern] = [
            path("", self.admin_view(require_safe(self.index)), name="index"),
            path("login/", self.login, name="login"),
            path("logout/", lambda request: redirect("account_logout"), name="logout"),
            path("paired-trades/", self.admin_view(paired_trades.page), name="paired-trades"),
            path("list-word/", self.admin_view(new_words.list_word), name="list-word"),
        ]
        for action in front.ACTIONS:
            urls.append(path(f"{action.slug}/", self.admin_view(perform), {"action": action}, action.slug))
        for model, pages in self._registry.items():
            urls.append(path(f"{model._meta.app_label}/{model._meta.model_name}/", include(pages.urls)))
        return urls

    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> TemplateResponse:
        return TemplateResponse(request, "admin/front.html", front.context(signed_in(request)))

    def login(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        """There is one way in, with its rate limits and its second factor."""
        onward = request.GET.get("next", "")
        if not is_on_this_site(onward):
            onward = reverse("admin:index")
        if not request.user.is_authenticated:
            return redirect_to_login(onward)
        if not self.has_permission(request):
            raise PermissionDenied("This part of the site is for its moderators.")
        return redirect(onward)


desk = Desk(name="admin")
