from django.http import Http404

from market.models import Player, Word
from market.players.privacy import find_profile
from market.refusals import UnknownWord
from market.words.vocabulary import find_word


def word_or_404(spelling: str) -> Word:
    try:
        return find_word(spelling)
    except UnknownWord as error:
        raise Http404(str(error)) from error


def profile_or_404(handle: str) -> Player:
    """One answer for every miss, so that it tells nobody who plays in private."""
    player = find_profile(handle) if handle.isprintable() else None
    if player is None:
        raise Http404("No player with that handle has a public profile.")
    return player
