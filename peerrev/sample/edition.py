from importlib.resources import files

from django.db import transaction

from market.models import Word
from market.proposals import trends
from market.words.vocabulary import load_opening_words
from peerrev.sample import calls, examples, lab, listings, players


@transaction.atomic
def build_if_missing() -> None:
    if not Word.objects.exists():
        _play_first_days()
    lab.add_if_missing()


def _play_first_days() -> None:
    """Through the same services as a real site."""
    load_opening_words(table=files("peerrev.sample") / "data/words.csv")
    players.create_players()
    for number in range(1, listings.LISTINGS - listings.HELD_BACK + 1):
        listings.publish(number=number)
        players.make_trades(after_listing=number)
        calls.make_calls(after_listing=number)
    examples.add_proposal()
    examples.add_report()
    trends.refresh()
