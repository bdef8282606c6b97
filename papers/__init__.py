"""Papers from arXiv: reading, storing, typesetting and listing them."""

import peerrev.core.moved  # noqa: F401 (so that old import paths work)
