"""Whether an account may act."""

from allauth.account.models import EmailAddress

from accounts.models import User


def why_barred_from_trading(user: User) -> str | None:
    if not user.is_active:
        return "This account is closed."
    if user.must_verify_email and not EmailAddress.objects.filter(user=user, verified=True).exists():
        return "Confirm your email address before you trade: follow the link that we sent you."
    return None
