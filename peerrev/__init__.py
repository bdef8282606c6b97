"""Wiring: settings, addresses, commands, background work and static files."""

from peerrev.celery import app as celery_app  # so that every `shared_task` belongs to it

__all__ = ["celery_app"]
