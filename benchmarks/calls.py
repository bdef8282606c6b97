"""What open calls add to a settlement, in a site of its own.

    python -m benchmarks.calls LISTING… [--postgresql] [--calls 100000] [--phrases 2000] [--players 10000]

It needs files with twelve listings. Two settle without calls. All the calls are then made at once, so that
the last listing decides every one, which is the worst case.
"""

import argparse
import os
import random
import tempfile
import time
from collections import Counter
from pathlib import Path

import django

from benchmarks.common_phrases import common_phrases
from tests.support.services import own_site

LISTINGS = 12


def run(options):
    from market.models import Call
    from papers.imports.files import import_file
    from peerrev.operations.auditing import audit_findings
    from peerrev.operations.database import prepare

    prepare()
    days = set()
    for file in options.files:
        if len(days) < LISTINGS:
            with file.open("rb") as stream:
                days.update(import_file(stream=stream, on_bad_record=print).days)
    first, second, *counting, deciding = sorted(days)[:LISTINGS]
    settle(first)
    report("Without calls", settle(second))
    make_calls(options)
    report("Counting, the slowest of nine", max(settle(day) for day in counting))
    report("Deciding", settle(deciding))
    print(dict(Counter(Call.objects.values_list("state", flat=True))))
    findings = []
    report("The audit", timed(lambda: findings.extend(audit_findings())))
    assert not findings and not Call.objects.open().exists(), findings[:5]


def settle(day):
    from market.opening import settle_and_open
    from papers.listing_states import complete_listings

    complete_listings(days=[day])
    return timed(settle_and_open)


def make_calls(options):
    """In bulk, with the rows that `make_call` writes. Each line is the phrase's rate so far."""
    from django.db import transaction

    from accounts.models import User
    from market.call_terms import LINE_UNIT
    from market.constants import CREDIT, GRANT
    from market.models import Call, Player, Transfer
    from market.settlements.settling import latest_settlement

    draw, latest, each = random.Random(1), latest_settlement(), options.calls // options.players
    with transaction.atomic():
        rates = list(called_phrases(options.phrases, draw))
        users = User.objects.bulk_create(User(username=f"caller{n}") for n in range(options.players))
        players = Player.objects.bulk_create(
            Player(user=user, cash=GRANT - each * 100 * CREDIT) for user in users
        )
        Transfer.objects.bulk_create(
            Transfer(player=player, kind="grant", amount=GRANT) for player in players
        )
        calls = [
            Call(
                player=player,
                phrase=phrase,
                text=phrase.text,
                side=draw.choice(Call.Side.values),
                stake=100 * CREDIT,
                line=round(rate * LINE_UNIT),
                key=str(phrase.pk),
                made_after=latest,
            )
            for player in players
            for phrase, rate in draw.sample(rates, each)
        ]
        draw.shuffle(calls)
        Call.objects.bulk_create(calls, 2000)
        stakes = (Transfer(player=call.player, kind="stake", amount=-call.stake, call=call) for call in calls)
        Transfer.objects.bulk_create(stakes, 2000)
    print(
        f"{len(calls):,} calls on {len({call.phrase for call in calls}):,} phrases by {len(users):,} players"
    )


def called_phrases(count, draw):
    """Each in its home archive, with its rate there."""
    from market.calls.lines import home_archive
    from market.models import CalledPhrase
    from papers.caching import using_cache
    from papers.models import Paper
    from papers.phrases.counting import points_by_archive
    from papers.phrases.days import complete_days
    from papers.phrases.points import pooled

    abstracts = Paper.objects.filter(day__in=complete_days()).values_list("abstract_text", flat=True)
    with using_cache():
        for phrase in draw.sample(common_phrases(abstracts, used_by=6), count + 100):
            points = points_by_archive(phrase)
            if count and (archive := home_archive(points)):
                count -= 1
                row = CalledPhrase.objects.create(key=phrase.key, text=phrase.text, archive=archive)
                yield row, pooled(points[archive]).per_thousand / 1000


def timed(action):
    """Seconds on the clock, and of processor time here and in PostgreSQL."""
    began, used = time.perf_counter(), processor_time()
    action()
    return time.perf_counter() - began, processor_time() - used


def processor_time():
    from django.db import connection

    if connection.vendor == "sqlite":
        return time.process_time()
    connection.ensure_connection()
    status = Path(f"/proc/{connection.connection.info.backend_pid}/stat").read_text().split()
    return time.process_time() + (int(status[13]) + int(status[14])) / os.sysconf("SC_CLK_TCK")


def report(what, times):
    print(f"{what}: {times[0]:.1f} s, with {times[1]:.1f} s of processor time", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path, metavar="LISTING")
    parser.add_argument("--postgresql", action="store_true", help="a server of its own, and not SQLite")
    parser.add_argument("--calls", type=int, default=100_000)
    parser.add_argument("--phrases", type=int, default=2_000)
    parser.add_argument("--players", type=int, default=10_000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, own_site(Path(folder), deployed=options.postgresql) as site:
        os.environ.update(site.variables)
        django.setup()
        run(options)
