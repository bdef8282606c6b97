"""A moderator of release 1's site lists the words that new sites open with."""

import gzip
import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.processes import ROOT, environment

RELEASE = Path(__file__).parent / "1"
SCRIPT = """
import json
from django.core.management import call_command
from django.test import Client
from market.models import Word
from peerrev.moderation.moderators import moderators

def words():
    return {word.slug: [word.state, word.price, str(word.opened_after)] for word in Word.objects.all()}

call_command("audit")
browser, before = Client(headers={"Host": "localhost"}), words()
browser.force_login(moderators().earliest("id"))
status = browser.post("/admin/list-opening-words/", {"reason": "New terms."}).status_code
pages = [browser.get(page).status_code for page in ("/words/llm/", "/market/", "/leaderboard/?period=all")]
call_command("audit")
print(json.dumps([before, words(), [status, *pages]]))
"""


@pytest.mark.slow
def test_release_1_gets_the_sixty_terms_and_keeps_its_own_words(tmp_path):
    (tmp_path / "peerrev.sqlite3").write_bytes(gzip.decompress((RELEASE / "peerrev.sqlite3.gz").read_bytes()))
    done = subprocess.run(
        [sys.executable, "-c", f"import django; django.setup()\n{SCRIPT}"],
        env=environment(tmp_path, DATABASE_URL="", DJANGO_SETTINGS_MODULE="peerrev.settings"),
        cwd=ROOT,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    before, after, statuses = json.loads(done.stdout.splitlines()[-1])
    assert statuses == [302, 200, 200, 200]
    assert done.stdout.count("The books are clean") == 2
    assert before.items() <= after.items() and after["galaxy"][0] == "delisted"
    new = [after[slug] for slug in after.keys() - before.keys()]
    assert len(new) == 60 and all(price > 0 and day == "2025-04-09" for _, price, day in new)
