"""Timing settlements, and weighing what players add to the database."""

import random
import time
import uuid
from pathlib import Path

from django.db import connection, transaction

from accounts.models import User
from benchmarks.speed.inside.people import add_players, tradable_words
from market.models import Holding, Player, Transfer
from market.opening import settle_and_open
from market.settlements.counting import count_listings
from market.trades.trading import trade
from papers.imports.files import import_file
from papers.listing_states import complete_listings
from papers.models import Listing, Paper
from papers.reading.marks import mark_read

# The rows that a settlement writes for each player, into tables with no index, key or constraint.
PLAIN_STATEMENTS = [
    """INSERT INTO plain_transfer
       SELECT player_id, 'royalty', SUM(shares * 40000000 * used_by / %(window)s), %(id)s, CURRENT_TIMESTAMP
       FROM market_holding holding CROSS JOIN market_wordprice price
       WHERE price.word_id = holding.word_id AND settlement_id = %(id)s GROUP BY player_id""",
    """INSERT INTO plain_worth
       SELECT player_id, %(id)s, 995000000000 * SUM(LN(1 + CAST(shares AS DOUBLE PRECISION) * price / 1e15))
       FROM market_holding holding CROSS JOIN market_word word
       WHERE word.id = holding.word_id GROUP BY player_id""",
]
PLAIN_TABLES = [
    "plain_transfer (player bigint, kind text, amount bigint, settlement bigint, created_at timestamptz)",
    "plain_worth (player bigint, settlement bigint, worth bigint)",
]


def store_listing(file):
    with Path(file).open("rb") as stream:
        complete_listings(days=import_file(stream=stream, on_bad_record=print).days)


def time_settlements(players, files):
    add_players(players - Player.objects.count())
    cursor, ours, plain = connection.cursor(), [], []
    for table in PLAIN_TABLES:
        cursor.execute(f"CREATE TABLE {table}")
    for file in files:
        store_listing(file)
        began = time.perf_counter()
        [settlement] = settle_and_open()
        ours.append(time.perf_counter() - began)
        if connection.vendor == "postgresql":  # or the baseline, not knowing the new prices, is planned badly
            cursor.execute("ANALYZE market_wordprice")
        began = time.perf_counter()
        with transaction.atomic():
            for statement in PLAIN_STATEMENTS:
                cursor.execute(statement, {"id": settlement.id, "window": settlement.window_papers})
        plain.append(time.perf_counter() - began)
        paid = sum(Transfer.objects.filter(settlement=settlement).values_list("amount", flat=True))
        cursor.execute("SELECT SUM(amount) FROM plain_transfer WHERE settlement = %s", [settlement.id])
        assert paid == cursor.fetchone()[0] and settlement.worths.count() == players
    return {"ours": ours, "plain": plain, "holdings": Holding.objects.count()}


def size():
    """Of the database's files, in bytes, without their logs."""
    sqlite = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    with connection.cursor() as cursor:
        cursor.execute(
            sqlite if connection.vendor == "sqlite" else "SELECT pg_database_size(current_database())"
        )
        return cursor.fetchone()[0]


def weigh_players(players, files):
    """The bytes that the players add: by joining, at a settlement, and by a trade and a read mark each."""

    def growth(action):
        before = size()
        action()
        return size() - before

    def trade_once_each():
        for user in draw.sample(users, len(users)):
            trade(user=user, word=held[user.pk], side="buy", shares=1, key=str(uuid.uuid4()))

    def mark_once_each():
        for user in draw.sample(users, len(users)):
            mark_read(user=user, papers={day: keys})

    joining = growth(lambda: add_players(players))
    settling = []
    for file in files:
        store_listing(file)
        count_listings()  # which belongs to the papers' share
        settling.append(growth(settle_and_open))
    draw, users = random.Random(1), list(User.objects.filter(username__startswith="player"))
    words = {word.id: word for word in tradable_words()}
    held = {
        key: words[word] for key, word in Holding.objects.filter(word__in=words).values_list("player", "word")
    }
    day = Listing.objects.latest("day").day
    keys = list(Paper.objects.filter(day=day).values_list("id", flat=True)[:100])
    return {
        "joining": joining,
        "settlement": sum(settling) / len(settling),
        "trade": growth(trade_once_each),
        "mark": growth(mark_once_each),
    }
