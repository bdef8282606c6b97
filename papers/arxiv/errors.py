class FetchFailed(Exception):
    """One request brought nothing usable. The message says why, in words fit for readers."""


class ServiceDown(FetchFailed):
    """Other requests to the same service would fare no better just now."""


class Forbidden(ServiceDown):
    """HTTP 403. arXiv's terms say to stop."""


class NotThere(FetchFailed):
    """The service is up, and has nothing at this address."""
