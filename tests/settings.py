"""The site's settings, cut off from whatever site the developer runs."""

import atexit
import os
import shutil
import tempfile

for name in list(os.environ):
    if name.startswith("PEERREV_") or name in ("DATABASE_URL", "REDIS_URL", "EMAIL_URL"):
        del os.environ[name]
os.environ["PEERREV_DATA_DIR"] = tempfile.mkdtemp(prefix="peerrev-test-")
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")
# Nothing listens on the discard port, so a test that forgets its stand-in cannot reach arXiv.
for service in ("RSS", "OAI", "API"):
    os.environ[f"PEERREV_ARXIV_{service}_URL"] = "http://127.0.0.1:9"
os.environ["PEERREV_CHAT_HOSTS"] = "none"  # nor Slack or Discord
atexit.register(shutil.rmtree, os.environ["PEERREV_DATA_DIR"], ignore_errors=True)

from peerrev.settings import *  # noqa: E402, F403
from peerrev.settings import DATA_DIR, DATABASES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
if not os.environ["DATABASE_URL"]:
    # A file, not memory, so that threads meet the same locks as in use.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] += "PRAGMA synchronous=OFF;"
