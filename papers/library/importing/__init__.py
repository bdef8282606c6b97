"""Bringing a file or a text into a library. See docs/library.md.

import_text(user=, text=)       all of it at once, as the API does
start_import(user=, text=)      as far as the preview
confirm_import(source=)         adds what the preview showed
undo_import(source=)            or, before it is confirmed, discards it

The work is done a few rows to a transaction, and each step finds what is left in the database. A small import
is finished within its request; a large one is left to `advance_waiting_imports`.
"""

from .running import advance_waiting_imports, confirm_import, import_text, start_import
from .summary import Summary, summarise
from .undoing import forget_old_imports, undo_import

__all__ = [
    "Summary",
    "advance_waiting_imports",
    "confirm_import",
    "forget_old_imports",
    "import_text",
    "start_import",
    "summarise",
    "undo_import",
]
