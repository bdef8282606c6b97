"""The word market: prices, trades, royalties and the ledger."""

import peerrev.core.moved  # noqa: F401 (so that old import paths work)
