"""Reads the files and texts in which people keep lists of papers. Nothing here imports Django."""

from .recognise import LARGEST_FILE, MOST_ENTRIES, check_size, decode, read_references
from .reference import BadEntry, Reading, Reference, Unreadable

__all__ = [
    "LARGEST_FILE",
    "MOST_ENTRIES",
    "BadEntry",
    "Reading",
    "Reference",
    "Unreadable",
    "check_size",
    "decode",
    "read_references",
]
