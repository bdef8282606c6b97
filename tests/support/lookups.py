"""A stand-in for arXiv on loopback that knows one paper. Import the fixtures that a test module uses."""

from datetime import timedelta

import pytest
from django.utils import timezone

from papers.arxiv import limiter
from papers.arxiv.models import Follower
from tests.support import builders
from tests.support.arxiv_stand_in import StandIn

KNOWN = builders.Paper(id="1906.00020", title=r"Tails of $\alpha$ queues", abstract="They are heavy.")


@pytest.fixture
def waits(monkeypatch):
    waits = []
    monkeypatch.setattr(limiter, "sleep", waits.append)
    return waits


@pytest.fixture
def arxiv(db, settings, waits):
    with StandIn() as stand_in:
        settings.ARXIV_RSS_URL, settings.ARXIV_API_URL = stand_in.url, f"{stand_in.url}/api/query"
        stand_in.fail(KNOWN.id, builders.query_page([KNOWN]))
        stand_in.fail("/api/query", builders.query_page([]))
        Follower.objects.create(pk=1, next_round_at=timezone.now() + timedelta(hours=9))
        yield stand_in
