"""The only ways in which this version may differ from a release, each with its reason."""

# Python names, or whole modules, that are gone. Only plumbing may go, never a service or a model.
DROPPED = {}

# Stored columns ("app.model.column"), or whole tables, that an upgrade rewrites.
REWRITTEN = {
    "papers.edition": "Its cache version is renewed, so that no page from before is served.",
}

# Answers that were wrong: a pattern for "METHOD path: place in the answer", as a failing test prints it.
CORRECTED = {}
