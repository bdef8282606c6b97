"""The word market: prices, trades, royalties and the ledger."""
