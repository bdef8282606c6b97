"""Time the moderators' pages on a large invented site, in an SQLite database of its own.

    python benchmarks/desk.py

The rows are written directly, so the books do not balance: this measures reading only.
"""

import os
import random
import sys
import time
from datetime import timedelta
from itertools import accumulate, islice
from pathlib import Path

import django

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
os.environ.pop("TEST_DATABASE_URL", None)
django.setup()

from django.contrib.sessions.models import Session  # noqa: E402
from django.core.management import call_command  # noqa: E402
from django.db import connection, transaction  # noqa: E402
from django.test import Client  # noqa: E402

from accounts.models import User  # noqa: E402
from market.constants import CREDIT  # noqa: E402
from market.models import Player, Settlement, Word  # noqa: E402
from papers.models import Paper  # noqa: E402
from peerrev.moderation.moderators import appoint_moderator  # noqa: E402
from peerrev.operations import database_triggers  # noqa: E402
from peerrev.personal_data.deletion import delete_account  # noqa: E402
from tests.support import factories  # noqa: E402

PAPERS, PLAYERS, TRADES, WORDS, LISTINGS = 200_000, 100_000, 1_000_000, 175, 60
SPARES, MAIN = range(90_000, 90_005), 90_005
chance = random.Random(1)


def copy(row, varying, values):
    """Insert copies of a row, with other values in some columns."""
    fields = [field for field in row._meta.concrete_fields if field.column not in varying]
    fixed = [field.get_db_prep_save(getattr(row, field.attname), connection) for field in fields]
    names = [*varying, *(field.column for field in fields)]
    columns = ", ".join(map(connection.ops.quote_name, names))
    insert = f"INSERT INTO {row._meta.db_table} ({columns}) VALUES ({', '.join(['%s'] * len(names))})"
    with connection.cursor() as cursor:
        cursor.executemany(insert, ((*each, *fixed) for each in values))


def skewed(population):
    """The first few are most of the draws, as with words and with players."""
    weights = list(accumulate(1 / rank for rank in range(1, len(population) + 1)))
    while True:
        yield from chance.choices(population, cum_weights=weights, k=10_000)


def trades():
    players, words = skewed(range(10, PLAYERS)), skewed(range(1, WORDS))
    for settlement in range(1, LISTINGS + 1):
        for _ in range(TRADES // LISTINGS):
            credits = int(min(10_000, chance.lognormvariate(6.5, 1.2)))
            yield next(players), next(words), chance.choice(["buy", "sell"]), credits * CREDIT, settlement
        if settlement % 10 == 0:  # a ring, six times
            for players_of_step, side in [(SPARES, "buy"), ([MAIN], "sell"), (SPARES, "sell")]:
                yield from ((player, 1, side, 9000 * CREDIT, settlement) for player in players_of_step)


@transaction.atomic
def build():
    agent, user = factories.open_market(), factories.user("first")
    trade, paper = factories.buy(user, agent, 1), Paper.objects.first()
    paper.abstract = paper.abstract_text = paper.abstract_html = "Words. " * 180
    database_triggers.drop()  # filling the search index afterwards is far quicker
    terms = skewed([f"w{number}" for number in range(50_000)])
    copy(
        paper,
        ["id", "search_text"],
        ((paper.id + 100 + n, " ".join(islice(terms, 60))) for n in range(PAPERS)),
    )
    database_triggers.install()
    copy(user, ["id", "username", "email"], ((n, f"player{n}", "") for n in range(10, PLAYERS)))
    copy(Player.objects.get(), ["user_id"], ((n,) for n in range(10, PLAYERS)))
    copy(Word.objects.first(), ["id", "slug"], ((n, f"word{n}") for n in range(4, WORDS)))
    days = ((n, factories.MONDAY + timedelta(days=n)) for n in range(2, LISTINGS + 1))
    copy(Settlement.objects.get(), ["id", "day"], days)
    trade.key = None
    varying = ["id", "player_id", "word_id", "side", "amount", "settlement_id"]
    copy(trade, varying, ((n, *row) for n, row in enumerate(trades(), 2)))
    players = skewed(range(10, PLAYERS))
    copy(trade.transfers.first(), ["id", "player_id"], ((n, next(players)) for n in range(10, TRADES)))
    Client().force_login(user)
    copy(Session.objects.get(), ["session_key"], ((f"key{n}",) for n in range(PLAYERS)))


def timed(name, job):
    wall, cpu = time.perf_counter(), time.process_time()
    result = job()
    print(
        f"{time.perf_counter() - wall:7.3f} s, {time.process_time() - cpu:7.3f} s of CPU  {name}", flush=True
    )
    return result


if __name__ == "__main__":
    call_command("migrate", verbosity=0)
    connection.cursor().execute("PRAGMA cache_size=-500000")
    timed("building", build)
    connection.close()  # and with it the large cache
    moderator, desk = factories.user("mo"), Client(headers={"Host": "localhost"})
    appoint_moderator(user=moderator)
    desk.force_login(moderator)
    desk.get("/admin/")
    for page in [
        *("", "papers/paper/", "papers/paper/?q=w0", "papers/paper/?q=w40000", "papers/paper/?show=hidden"),
        *("accounts/user/", "accounts/user/?q=nobody", "accounts/user/?show=suspended"),
        *("accounts/user/?show=excluded", "accounts/user/10/", "market/word/1/"),
        *("market/trade/", "market/trade/?word=1", "market/trade/?player=10", "market/trade/?q=player90005"),
        *("market/transfer/", "market/transfer/?player=10", "market/transfer/?q=500"),
        *("paired-trades/", "paired-trades/"),
    ]:
        response = timed(f"/admin/{page}", lambda page=page: desk.get(f"/admin/{page}"))
        assert response.status_code == 200
    rings = response.text.partition('id="doubtful"')[0]
    found = all(f">player{player}<" in rings for player in (*SPARES, MAIN))
    print(f"Likely rings: {rings.count('<article')}. The planted one is among them: {found}.")
    desk.force_login(User.objects.get(pk=10))
    timed("exporting the busiest player", lambda: desk.post("/accounts/export/").getvalue())
    timed("deleting an account", lambda: delete_account(user=User.objects.get(pk=MAIN)))
