"""Accounts that keep buying just before another sells. docs/moderating.md explains the method."""
