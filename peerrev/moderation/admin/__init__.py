"""The moderators' desk, at /admin/. Its pages only read; every change is an action from `moderation`."""

from peerrev.moderation.admin import books, calls, log, papers, people, proposals, reports, words
from peerrev.moderation.admin.site import desk

__all__ = ["books", "calls", "desk", "log", "papers", "people", "proposals", "reports", "words"]
