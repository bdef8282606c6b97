"""An action's page: what will happen, a reason, and one button."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from django.contrib import messages
from django.core.exceptions import ObjectDoesNotExist
from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from accounts.models import User
from accounts.users import signed_in
from market.refusals import NothingToChange
from papers.edition import current_edition
from peerrev.core.redirects import is_on_this_site
from peerrev.core.refusals import Refusal
from peerrev.moderation.admin.forms import ReasonForm
from peerrev.moderation.admin.old_pages import Shown
from peerrev.moderation.moderators import check_admin


@dataclass(frozen=True)
class Action:
    slug: str
    label: str  # on its button
    service: Callable[..., None]  # takes the moderator, the target, and the form's fields
    effect: str  # said before
    outcome: str  # said after
    form: type[ReasonForm] = ReasonForm
    # These three only spare the moderator a form that would be refused. The service decides.
    applies: Callable[[Any], object] = lambda target: True
    check: Callable[[User, Any], None] = lambda moderator, target: None
    is_for_admins: bool = False
    is_final: bool = False
    preview: Callable[[Any], dict[str, Any]] = lambda target: {}
    template: str = "admin/action.html"
    logged_under: Callable[[Any], Model] = lambda target: target or current_edition()
    depends_on: Callable[[Any], object] = lambda target: None  # whatever can change without a word in the log

    def obstacle(self, moderator: User, target: Model | None) -> str | None:
        try:
            if self.is_for_admins:
                check_admin(moderator)
            self.check(moderator, target)
        except Refusal as refusal:
            return str(refusal)
        return None


@require_http_methods(["GET", "HEAD", "POST"])
def perform(
    request: HttpRequest, action: Action, target: Model | None = None, back: str | None = None
) -> HttpResponse:
    moderator, onward = signed_in(request), request.GET.get("next", "")
    is_ours = onward.startswith(reverse("admin:index")) and is_on_this_site(onward)
    back = onward if is_ours and onward.isprintable() else back or reverse("admin:index")
    form = action.form(request.POST if request.method == "POST" else None)
    obstacle = action.obstacle(moderator, target)
    shown = Shown.now(action.logged_under(target), action.depends_on(target))
    if not obstacle and form.is_valid():
        try:
            _carry_out(
                action, moderator, target, form, Shown.parse(request.POST.get("shown")) or shown, shown
            )
        except Refusal as refusal:
            form.add_error("reason" if refusal.status == 400 else None, str(refusal))
        else:
            messages.success(request, action.outcome)
            return redirect(back)
    context = {
        "action": action,
        "target": target,
        "form": form,
        "back": back,
        "obstacle": obstacle,
        "shown": shown,
    }
    status = 403 if obstacle and request.method == "POST" else 200
    return render(request, action.template, context | action.preview(target), status=status)


def _carry_out(
    action: Action, moderator: User, target: Model | None, form: ReasonForm, then: Shown, now: Shown
) -> None:
    """Unless things have changed since the page was made. Sent twice, a form succeeds twice and acts once."""
    logged_since = then.entries_since(action.logged_under(target))
    own = {"moderator": moderator, "reason": form.cleaned_data["reason"]}
    if news := logged_since.exclude(**own).last():
        raise Refusal(
            f"Nothing was done, as this page was old. Since you opened it, the log has “{news.action}” "
            f"by {news.moderator}, for the reason “{news.reason}” If you still mean it, send it again."
        )
    if then.digest != now.digest and action.applies(target):
        raise Refusal(
            "Nothing was done, as this page was old. Read it again, and send it if you still mean it."
        )
    subject = {target._meta.model_name or "": target} if target else {}
    try:
        action.service(moderator=moderator, **subject, **form.arguments())
    except Refusal as refusal:
        if target:
            with suppress(ObjectDoesNotExist):  # a listing of which nothing has come
                target.refresh_from_db()
        is_done = isinstance(refusal, NothingToChange) or not action.applies(target)
        if not (is_done and logged_since.filter(**own).exists()):
            raise
