"""Readers and players."""

import random

from django.conf import settings
from django.db import connection, models
from django.test import Client

from accounts.models import User
from accounts.tokens import issue_token
from accounts.users import create_user
from benchmarks.speed.inside.bare import Count, Counter
from market.constants import GRANT
from market.models import Holding, Player, Transfer, Word
from market.proposals.tasks import refresh_trends
from market.settlements.settling import latest_settlement
from market.trades.trading import trade
from papers import taxonomy
from papers.hiding import set_hidden
from papers.models import Entry, Paper
from papers.reading import watches
from papers.reading.models import Watch
from peerrev.core.bulk_insert import insert_rows

PEOPLE = 32
HOLDINGS = 10  # a player
SEARCHES = ['"reinforcement learning"', "diffusion model", "quantiz*", "title:graph", 'author:"Wei Wang"']
MUTES = ["large language model", "survey", "benchmark", "medical imaging", "blockchain"]


def furnish(categories, search):
    """Each person holds ten words, watches some categories and a search, and has six weeks unread."""
    with connection.schema_editor() as editor:
        editor.create_model(Counter)
        editor.create_model(Count)
    Counter.objects.create(id=1)
    words, people = tradable_words(), []
    for number in range(PEOPLE):
        user = create_user(handle=f"reader{number}")
        for word in random.Random(number).sample(words, HOLDINGS):
            trade(user=user, word=word, side="buy", shares=1, key=word.slug)
        watches.watch_subjects(user=user, subjects=map(taxonomy.subject, categories))
        watches.watch_search(user=user, query=search)
        token = issue_token(user=user, name="speed", can_trade=True)
        people.append({"session": _session_of(user), "token": token})
    Watch.objects.update(since=Paper.objects.earliest("id").day)
    refresh_trends()  # or the server would, while it is being timed
    analyse()
    return {"people": people, "words": [word.slug for word in words]}


def add_heavy_reader():
    """She watches the 15 largest categories and five searches, mutes five more, and has six weeks unread."""
    user = create_user(handle="heavy")
    largest = Entry.objects.values_list("category").annotate(size=models.Count("id")).order_by("-size")[:15]
    watches.watch_subjects(user=user, subjects=[taxonomy.subject(code) for code, _ in largest])
    for search in SEARCHES:
        watches.watch_search(user=user, query=search)
    watches.set_filters(user=user, cross_lists=True, replacements=False, mutes=MUTES)
    user.watches.update(since=Paper.objects.earliest("id").day)
    return _session_of(user)


def _session_of(user):
    client = Client()
    client.force_login(user)
    return client.cookies[settings.SESSION_COOKIE_NAME].value


def tradable_words():
    """Cheap enough that nobody runs out of credits."""
    return list(Word.objects.filter(price__range=(2 * 10**9, 200 * 10**9)).order_by("id"))


def add_players(count):
    """With ten holdings each. These are written directly, so the books of this site do not balance."""
    first = User.objects.latest("id").id + 1
    ids, latest, draw = range(first, first + count), latest_settlement(), random.Random(1)
    words = [word.id for word in tradable_words()]
    insert_rows(User, [{"id": key, "username": f"player{key}", "password": "!" * 88} for key in ids])
    insert_rows(Player, [{"user_id": key, "cash": GRANT // 2} for key in ids])
    insert_rows(Transfer, [{"player_id": key, "kind": "grant", "amount": GRANT} for key in ids])
    pairs = [(key, word) for key in ids for word in draw.sample(words, HOLDINGS)]
    draw.shuffle(pairs)  # people buy in no order
    insert_rows(
        Holding,
        [
            {"player_id": key, "word_id": word, "shares": draw.randint(1, 50), "fresh_after_id": latest.id}
            for key, word in pairs
        ],
    )
    analyse()


def analyse():
    """What PostgreSQL does by itself within minutes. Nothing does it for SQLite, so neither does this."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")


def hide_newest_paper():
    set_hidden(paper=Paper.objects.visible().latest("id"), hidden=True)
