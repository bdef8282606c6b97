"""The site: its settings and addresses, and the features that need both papers and the market."""

from peerrev.core import moved  # noqa: F401 (so that old import paths work)


def __getattr__(name: str) -> object:
    """`celery_app`, loaded on demand: parsers and the typesetter import this package, and need no Celery."""
    if name != "celery_app":
        raise AttributeError(name)
    from peerrev.celery import app

    return app
