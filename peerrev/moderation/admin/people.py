from functools import partial
from typing import Any

from allauth.mfa.utils import is_mfa_enabled
from django.contrib import admin
from django.db.models import Q, QuerySet
from django.db.models.functions import Now
from django.http import HttpRequest

from accounts.models import User
from accounts.users import signed_in
from market.players.portfolios import portfolio_of
from peerrev.moderation.actions import people, staff
from peerrev.moderation.admin import forms
from peerrev.moderation.admin.actions import Action
from peerrev.moderation.admin.pages import Pages
from peerrev.moderation.admin.reports import reports_about
from peerrev.moderation.admin.site import desk

_action = partial(Action, form=forms.AccountForm, check=people.check_may_act_on)


def _is_excluded(user: User) -> bool:
    return hasattr(user, "player") and user.player.is_excluded


@admin.register(User, site=desk)
class UserPages(Pages[User]):
    heading = "Players"
    search_label = "Handle"
    views = {
        "all": Q(is_active=True),
        "suspended": ~Q(suspended_from="") & (Q(suspended_until=None) | Q(suspended_until__gt=Now())),
        "excluded": Q(player__is_excluded=True, is_active=True),
        "moderators": Q(is_staff=True),
    }
    row_actions = [
        _action(
            "suspend",
            "Suspend",
            people.suspend,
            "Their holdings stay, and go on earning. Suspending them from signing in also stops their "
            "open sessions and API tokens. This replaces any earlier suspension.",
            "The account is suspended.",
            form=forms.SuspensionForm,
        ),
        _action(
            "lift-suspension",
            "Lift the suspension",
            people.lift_suspension,
            "They can sign in and trade again at once.",
            "The suspension is lifted.",
            applies=lambda user: user.suspension,
        ),
        _action(
            "rename",
            "Rename",
            people.rename,
            "The old handle is kept nowhere. They can sign in with the new one, or with their email address.",
            "The handle is changed.",
            form=forms.RenameForm,
        ),
        _action(
            "exclude",
            "Exclude from rankings",
            people.exclude_from_rankings,
            "They leave every ranking, and can go on trading.",
            "The player is out of the rankings.",
            applies=lambda user: not _is_excluded(user),
        ),
        _action(
            "include",
            "Return to rankings",
            people.return_to_rankings,
            "They are ranked again, unless they play in private.",
            "The player is back in the rankings.",
            applies=_is_excluded,
        ),
        _action(
            "appoint",
            "Appoint as moderator",
            staff.appoint,
            "They can do all that this desk offers, except to other moderators. "
            "They cannot appoint anyone, or see email addresses.",
            "They are a moderator.",
            applies=lambda user: not user.is_staff,
            is_for_admins=True,
        ),
        _action(
            "dismiss",
            "Dismiss as moderator",
            staff.dismiss,
            "They lose this desk at once, and keep their account.",
            "They are no longer a moderator.",
            applies=lambda user: user.is_staff,
            is_for_admins=True,
        ),
        _action(
            "turn-off-two-factor",
            "Turn off two-factor sign-in",
            staff.turn_off_two_factor,
            "For someone who has lost their device and their recovery codes. Their password alone will "
            "then open the account, so be sure who is asking.",
            "Two-factor sign-in is off.",
            applies=is_mfa_enabled,
            is_for_admins=True,
            is_final=True,
        ),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return User.objects.select_related("player")

    def search(self, request: HttpRequest, rows: QuerySet[User], text: str) -> QuerySet[User]:
        if "@" in text and signed_in(request).is_superuser:
            return rows.filter(email__iexact=text)
        return rows.filter(username__icontains=text)

    def row_context(self, request: HttpRequest, row: User) -> dict[str, Any]:
        portfolio = portfolio_of(row) if hasattr(row, "player") else None
        return {"portfolio": portfolio, "reports": reports_about(request, row)}
