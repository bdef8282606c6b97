from datetime import UTC, datetime, time

import pytest

from peerrev.labs.models import Lab
from tests.support.chat_stand_in import chat_stand_in
from tests.support.labs import found_lab


@pytest.fixture
def chat(settings):
    with chat_stand_in() as server:
        settings.CHAT_HOSTS = [server.host]
        yield server


@pytest.fixture
def olive(db, time_machine):
    """The owner of a lab that meets on Tuesdays at 14:00 UTC. It is Monday, 15:00."""
    time_machine.move_to(datetime(2026, 1, 5, 15, tzinfo=UTC), tick=False)
    owner = found_lab()
    Lab.objects.update(weekday=1, time=time(14))
    owner.lab.refresh_from_db()
    return owner
