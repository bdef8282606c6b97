"""Accounts made by whoever runs the site. People sign themselves up through allauth."""

from allauth.account.models import EmailAddress
from django.db import transaction
from django.http import HttpRequest

from accounts.models import User


@transaction.atomic
def create_user(
    *, handle: str, email: str = "", password: str | None = None, is_sample: bool = False
) -> User:
    """Raises ValidationError for a handle or an email that is malformed or taken."""
    user = User(username=handle, email=email.lower(), is_sample=is_sample)
    user.set_password(password)
    user.full_clean(validate_unique=False)  # the constraints check that, in any letter case
    user.save()
    if email:
        EmailAddress.objects.create(user=user, email=user.email, primary=True, verified=True)
    return user


def signed_in(request: HttpRequest) -> User:
    """The user of a view that requires one."""
    assert isinstance(request.user, User)
    return request.user
