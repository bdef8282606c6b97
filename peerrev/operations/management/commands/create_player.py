from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import CommandError, CommandParser
from django.db import transaction

from accounts.tokens import issue_token
from accounts.users import create_user
from market.amounts import show_credits
from market.books.ledger import ensure_player
from peerrev.operations.command import SiteCommand


class Command(SiteCommand):
    help = "Make an account that can trade through the API. Its token is the last line printed."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", metavar="NAME", help="its public handle")

    @transaction.atomic
    def handle(self, name: str, **options: Any) -> None:
        try:
            user = create_user(handle=name)
        except ValidationError as error:
            raise CommandError(error.messages[0]) from error
        player = ensure_player(user=user)
        self.stdout.write(f"{user} has {show_credits(player.cash)} credits. The API token, shown only now:")
        self.stdout.write(issue_token(user=user, name="create_player", can_trade=True))
