"""The only ways in which this version may differ from a release, each with its reason."""

# Python names, or whole modules, that are gone. Only plumbing may go, never a service or a model.
DROPPED = {
    "accounts.adapter.AccountAdapter.pre_login": "allauth's own hook, which takes every call that worked.",
    "accounts.selecting.locked": "Rows are locked with the ORM's `select_for_update`.",
    "papers.addresses": "Django's `reverse` gives these addresses.",
    "papers.caching.Shelf": "The cache's storage, which now keeps a version with each value.",
    "papers.compressing.compress_page": "Django's own gzip compresses pages.",
    "papers.listings.entry_condition": "A piece of plain SQL. Listings use the ORM.",
    "peerrev.template_builtins": "Templates use Django's own `url` tag.",
}

# Stored columns ("app.model.column"), or whole tables, that an upgrade rewrites.
REWRITTEN = {
    "papers.edition": "Its cache version is renewed, so that no page from before is served.",
    "library.savedpaper.note_words": "Notes are folded again, as search now folds words.",
}

# Answers that were wrong: a pattern for "METHOD path: place in the answer", as a failing test prints it.
CORRECTED = {}
