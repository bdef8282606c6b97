"""Plumbing that every app shares. It is the lowest layer, and imports no app."""
