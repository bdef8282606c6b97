"""The ledger, its locks, and its audit."""
