import pytest

from papers import taxonomy
from papers.reading.watches import watch_subject
from peerrev.desk.digest.subscriptions import set_frequency


@pytest.fixture
def subscribe(agent):
    """Monday's listing, of ten papers, has settled."""

    def subscribe(user, frequency="daily"):
        watch_subject(user=user, subject=taxonomy.subject("cs.DC"))
        set_frequency(user=user, frequency=frequency)

    return subscribe
