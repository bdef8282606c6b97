"""BibTeX that compiles in a document with no packages. See docs/library.md.

No TeX that an author typed is passed on. Entries are written afresh from the typesetter's output, with
commands from a closed list, so a private macro, a stray brace or an `\\input` cannot reach a reader's build.
"""

from .entries import bibliography, citation_key

__all__ = ["bibliography", "citation_key"]
