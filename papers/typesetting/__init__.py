"""Turns the TeX-ish text that authors type into HTML with MathML, and into plain text.

Nothing here imports Django. The rules and limits are in docs/typesetting.md.
"""

from .authors import split_authors, typeset_name, typeset_names
from .output import Typeset
from .prose import typeset

# Raise this whenever the same source would give another result, so that stored papers are redone.
VERSION = 8

__all__ = ["VERSION", "Typeset", "split_authors", "typeset", "typeset_name", "typeset_names"]
