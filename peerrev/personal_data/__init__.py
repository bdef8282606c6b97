"""Exporting and deleting all that the site holds about one person. `inventory` says what that is."""
