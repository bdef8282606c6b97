"""How often the report of paired trades finds a ring, and how often it accuses an honest player.

    python benchmarks/rings.py [--seeds 3] [--days 20]

It plays the tests' simulation through the real trading service, in a database of its own.
"""

import argparse
import os
import sys
from pathlib import Path

import django

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
os.environ.pop("TEST_DATABASE_URL", None)
django.setup()

from django.core.management import call_command  # noqa: E402
from django.db import transaction  # noqa: E402

from peerrev.moderation.paired_trades.rings import findings  # noqa: E402
from tests.support.trading_simulation import Simulation  # noqa: E402

CASES = {
    "no ring": {},
    "3 spares": {"spares": 3},
    "10 spares": {"spares": 10},
    "3 spares, always one word": {"spares": 3, "rotates": False},
    "3 spares that hold overnight": {"spares": 3, "holds": True},
}


def outcome(seed: int, days: int, case: dict) -> str:
    with transaction.atomic():
        simulation = Simulation(seed, **case)
        simulation.play(days)
        found = findings()
        transaction.set_rollback(True)
    main, spares = simulation.cast["main"][0].pk, {user.pk for user in simulation.cast["spare"]}
    pairs = [pair for ring in found.rings for pair in ring.pairs]
    caught = sum(pair.seller == main and pair.buyer in spares for pair in pairs)
    honest = {player for pair in pairs for player in (pair.buyer, pair.seller)} - spares - {main}
    doubtful = [ring.seller for ring in found.doubtful]
    place = doubtful.index(main) + 1 if main in doubtful else None
    return f"spares named {caught}, honest players named {len(honest)}, place among the doubtful {place}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--days", type=int, default=20)
    options = parser.parse_args()
    call_command("migrate", verbosity=0)
    for seed in range(11, 11 + options.seeds):  # the tests have the first seeds
        for name, case in CASES.items():
            print(f"{name}, seed {seed}: {outcome(seed, options.days, case)}", flush=True)
