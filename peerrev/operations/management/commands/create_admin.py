import getpass
import os
import secrets
import sys
from typing import Any

from django.conf import settings
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.core.management import CommandError, CommandParser

from accounts.models import User
from accounts.users import create_user
from peerrev.core.refusals import Refusal
from peerrev.moderation.actions.staff import appoint_by_command
from peerrev.operations.command import SiteCommand


class Command(SiteCommand):
    help = (
        "Make an admin or a moderator. A new account's password comes from DJANGO_SUPERUSER_PASSWORD, "
        "is asked for at a terminal, or is made up and printed."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", metavar="NAME", help="a handle")
        parser.add_argument("--moderator", action="store_true", help="a moderator, not a superuser")
        parser.add_argument("--email", default="", help="for resetting a new account's password")
        parser.add_argument(
            "--existing", action="store_true", help="promote the account that has this handle"
        )

    def handle(self, name: str, moderator: bool, email: str, existing: bool, **options: Any) -> None:
        user, made_up = User.objects.filter(username__iexact=name).first(), None
        # Anyone may have signed up as "admin", so promoting an account is never a side effect.
        if user and not existing:
            raise CommandError(f"The handle {user} is taken. To promote that account, add --existing.")
        if user is None:
            if existing:
                raise CommandError(f"No account has the handle {name}.")
            if settings.ACCOUNT_EMAIL_VERIFICATION == "mandatory" and not email:
                raise CommandError("On this site nobody signs in without an email address. Add --email.")
            password = _chosen_password() or (made_up := secrets.token_urlsafe(12))
            try:
                validate_password(password)
                user = create_user(handle=name, email=email, password=password)
            except ValidationError as error:
                raise CommandError(" ".join(error.messages)) from error
        try:
            appoint_by_command(user=user, as_admin=not moderator)
        except Refusal as refusal:
            raise CommandError(str(refusal)) from refusal
        self.stdout.write(
            f"{user} is now {'a moderator' if moderator else 'an admin'}, and signs in at /admin/."
        )
        if made_up:
            self.stdout.write(f"The password, shown only now:\n{made_up}")


def _chosen_password() -> str:
    password = os.environ.get("DJANGO_SUPERUSER_PASSWORD", "")
    if not password and sys.stdin.isatty():
        password = getpass.getpass("Password (empty to have one made up): ")
        if password and password != getpass.getpass("Again: "):
            raise CommandError("The two passwords differ.")
    return password
