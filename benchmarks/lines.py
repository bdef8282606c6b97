"""How even the house's line is on a site's own listings. It only reads.

    PEERREV_DATA_DIR=… python -m benchmarks.lines [--ahead 10]

It draws lines as if the last listings were still to come, on phrases chosen without seeing them.
"""

import argparse
import os
from collections import Counter, defaultdict

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "peerrev.settings")
django.setup()

from benchmarks.common_phrases import common_phrases  # noqa: E402
from market import call_terms  # noqa: E402
from market.call_lengths import call_lengths  # noqa: E402
from market.calls import lines  # noqa: E402
from papers.caching import using_cache  # noqa: E402
from papers.models import Paper  # noqa: E402
from papers.phrases.counting import points_by_archive  # noqa: E402
from papers.phrases.days import complete_days  # noqa: E402
from papers.phrases.points import pooled  # noqa: E402


def outcomes(days, ahead):
    """What a call of over comes to, on each phrase that has a line."""
    least = call_lengths().least_papers
    abstracts = (
        Paper.objects.countable().filter(day__in=days[:-ahead]).values_list("abstract_text", flat=True)
    )
    for phrase in common_phrases(abstracts.iterator(), used_by=least):
        points = points_by_archive(phrase, days)
        archive = lines.home_archive({archive: each[:-ahead] for archive, each in points.items()})
        if archive and (papers := pooled(history := points[archive][:-ahead]).papers) >= least:
            after = pooled(points[archive][-ahead:])
            state = call_terms.outcome(
                side="over", line=lines.line_of(history), papers=after.papers, of=after.of
            )
            yield archive, papers, state


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--ahead", type=int, default=call_lengths().run, help="listings that decide")
    ahead = parser.parse_args().ahead
    days, groups = complete_days()[-lines.HISTORY - ahead :], defaultdict(Counter)
    with using_cache():
        for archive, papers, state in outcomes(days, ahead):
            size = "under 60 papers" if papers < 60 else "60 to 199 papers" if papers < 200 else "200 or more"
            for group in ("all", size, f"in {archive}"):
                groups[group][state] += 1
    print(f"{len(days) - ahead} listings of history, and {ahead} ahead")
    for group, states in sorted(groups.items()):
        print(f"{group}: {states.total():,} phrases, {states['won'] / states.total():.1%} over")
