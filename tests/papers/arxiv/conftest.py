from datetime import UTC, datetime

import pytest
import time_machine

from market.words.vocabulary import create_word
from papers.arxiv import days, feeds, limiter
from tests.support.arxiv_following import LAST_FRIDAY, MONDAY, Clock, fetch
from tests.support.arxiv_stand_in import CATEGORIES, StandIn


@pytest.fixture
def clock(monkeypatch):
    """It stands still, except when a test moves it or the limiter waits."""
    with time_machine.travel(datetime(2025, 3, 17, 4, 10, tzinfo=UTC), tick=False) as traveller:
        clock = Clock(traveller)
        monkeypatch.setattr(limiter, "sleep", clock.advance)
        yield clock


@pytest.fixture
def stand_in():
    with StandIn() as stand_in:
        yield stand_in


@pytest.fixture
def arxiv(db, stand_in, clock, settings, monkeypatch):
    """The stand-in, followed at arXiv's real rate on the moved clock. Five categories keep it quick."""
    settings.ARXIV_RSS_URL, settings.ARXIV_OAI_URL = stand_in.url, f"{stand_in.url}/oai"
    monkeypatch.setattr(feeds, "CATEGORIES", CATEGORIES)
    create_word(name="agent", other_forms=["agents"])
    return stand_in


@pytest.fixture
def live(arxiv, monkeypatch):
    """A site that is up to date on Monday, with a short history."""
    monkeypatch.setattr(days, "HISTORY", 2)
    arxiv.announce_listings(LAST_FRIDAY, MONDAY, size=1)
    fetch()
    arxiv.requests.clear()
    return arxiv
