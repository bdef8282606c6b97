class Refusal(Exception):
    """A service's "no". Its message is for the person who asked: pages show it, and the API sends it."""

    code = "refused"
    status = 409
