"""People who have given their password, but whom the site does not let in."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from allauth.account.stages import LoginStage, LoginStageController
from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render

from accounts.models import User
from accounts.restrictions import why_barred_from_signing_in


class SuspensionStage(LoginStage):  # type: ignore[misc]
    """The last step of signing in, after the second factor. Whoever stops here can export and delete."""

    key = "suspension"

    def handle(self) -> tuple[HttpResponse | None, bool]:
        if not (reason := why_barred_from_signing_in(self.login.user)):
            return None, True
        context = {"reason": reason, "contact": settings.CONTACT}
        return render(self.request, "accounts/suspended.html", context, status=403), True

    def is_resumable(self, request: HttpRequest) -> bool:
        return False


def stopped_at(request: HttpRequest, stage_key: str) -> Any:
    """allauth's record of a sign-in that this browser began in the last 15 minutes, if it stopped there."""
    stage = LoginStageController.enter(request, stage_key)
    return stage.login if stage else None


def account_holder_required(
    view: Callable[[HttpRequest, User], HttpResponseBase],
) -> Callable[[HttpRequest], HttpResponseBase]:
    """Like `login_required`, but it also admits someone suspended from signing in, and passes the user."""

    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponseBase:
        if isinstance(request.user, User):
            return view(request, request.user)
        if (login := stopped_at(request, SuspensionStage.key)) and login.user:
            return view(request, login.user)
        return redirect_to_login(request.get_full_path())

    return guarded
