"""Calls: over or under on any phrase, against the house’s line."""
