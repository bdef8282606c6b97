"""What moderators do. See docs/moderating.md.

Each action checks who may, calls the service that the rest of the site uses, and writes the log, all in one
transaction. A refusal at any step, a missing reason included, undoes the whole.
"""
