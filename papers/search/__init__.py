"""Searching titles, abstracts and authors."""
