"""Wiring: settings, addresses, commands and static files."""
