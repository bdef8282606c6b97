import argparse
import os
import shutil
import signal
import sys
import tempfile
from pathlib import Path

import django

from benchmarks import faults
from tests.support.arxiv_stand_in import StandIn
from tests.support.services import own_site

parser = argparse.ArgumentParser(description=faults.__doc__, formatter_class=argparse.RawTextHelpFormatter)
parser.add_argument("--sqlite", action="store_true", help="one machine's site, not a deployed one")
parser.add_argument("--kills", type=int, default=100, help="at least this many")
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("--keep-logs", action="store_true", help="even if nothing goes wrong")
options = parser.parse_args()
signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the servers are stopped then too

folder = Path(tempfile.mkdtemp(prefix="peerrev-faults-"))
print(f"Logs are in {folder}", flush=True)
# This arXiv has no papers, so the site runs on imports and can have a night every few seconds.
with (
    StandIn() as arxiv,
    own_site(folder, deployed=not options.sqlite, PEERREV_RATE_LIMITS="0", **arxiv.environment) as site,
):
    os.environ.update(site.variables)
    django.setup()
    from benchmarks.faults.trial import run

    problems = run(site, kills=options.kills, seed=options.seed)

print("\n".join(problems) or "Nothing was lost or paid twice, and the audit is clean.")
if not (problems or options.keep_logs):
    shutil.rmtree(folder)
sys.exit(bool(problems))
