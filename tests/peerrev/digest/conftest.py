import pytest

from papers import taxonomy
from papers.reading.watches import watch_subjects
from peerrev.digest.subscriptions import set_frequency


@pytest.fixture
def subscribe(agent):
    """Monday's listing, of ten papers, has settled."""

    def subscribe(user, frequency="daily"):
        watch_subjects(user=user, subjects=[taxonomy.subject("cs.DC")])
        set_frequency(user=user, frequency=frequency)

    return subscribe
