"""The ledger, its locks, and checking and correcting it."""
