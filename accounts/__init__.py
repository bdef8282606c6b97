"""Users, signing in and API tokens."""

import peerrev.core.moved  # noqa: F401 (so that old import paths work)
