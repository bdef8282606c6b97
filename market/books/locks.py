"""Row locks, always taken in this order: words by id, then players by id, then the edition.

On SQLite a transaction holds the whole database, and these only read.
"""

from typing import Any

from django.db.models import QuerySet

from market.models import Player, Word


def lock_all_words() -> list[Word]:
    """Keep out every trade and every other settler until this transaction ends."""
    list(Word.objects.select_for_update(no_key=True).order_by("id").values_list("id"))
    # Read afresh: whoever held the locks before us may have listed a word.
    return list(Word.objects.select_for_update(no_key=True).order_by("id"))


def lock_word(word_id: int) -> Word:
    """Two trades must not start from the same price, nor a trade from the price before a settlement."""
    return Word.objects.select_for_update(no_key=True).get(pk=word_id)


def lock_calls() -> None:
    """Keep out settlements, closings and other changes to calls. Having no word, a call takes the first."""
    Word.objects.select_for_update(no_key=True).order_by("id").values_list("id").first()


def lock_player(player_id: int) -> Player:
    """Two tabs must not spend the same credits, nor use the same key."""
    return Player.objects.select_for_update(no_key=True).get(pk=player_id)


def lock_players(ids: QuerySet[Any, Any]) -> dict[int, Player]:
    """In id order, so that two delistings with holders in common cannot each wait for the other."""
    players = Player.objects.select_for_update(no_key=True).filter(pk__in=ids).order_by("pk")
    return {player.pk: player for player in players}
