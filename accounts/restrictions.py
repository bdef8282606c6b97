"""Whether an account may act, and if not, what to tell its owner."""

from allauth.account.models import EmailAddress
from django.conf import settings
from django.utils import timezone

from accounts.models import User


def why_barred_from_signing_in(user: User) -> str | None:
    if not user.is_active:
        return "This account is closed."
    return _suspension_notice(user) if user.suspension == User.Suspension.SIGNING_IN else None


def why_barred_from_trading(user: User) -> str | None:
    if reason := why_barred_from_signing_in(user):
        return reason
    if user.suspension:
        return _suspension_notice(user)
    if user.must_verify_email and not EmailAddress.objects.filter(user=user, verified=True).exists():
        return "Confirm your email address before you trade. Settings can send the link again."
    return None


def why_no_mail(user: User, *, of: str) -> str | None:
    """For regular mail that she has asked for. `of` names it, as in "digest"."""
    if reason := why_barred_from_signing_in(user):
        return reason
    if not user.email:
        return f"Your account has no email address, so no {of} can be sent."
    confirmed = EmailAddress.objects.filter(user=user, email__iexact=user.email, verified=True)
    if settings.ACCOUNT_EMAIL_VERIFICATION != "none" and not confirmed.exists():
        return f"No {of} is sent until you confirm your email address."
    return None


def _suspension_notice(user: User) -> str:
    notice = f"This account is suspended from {user.get_suspended_from_display().lower()}"
    if user.suspended_until:
        until = timezone.localtime(user.suspended_until)
        notice += f" until {until.day} {until:%B %Y, %H:%M} New York time"
    return f"{notice}. The reason given: {user.suspension_reason}"
