"""Suggesting and voting on any card."""
