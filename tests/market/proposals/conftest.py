import pytest

from tests.support import factories
from tests.support.factories import TUESDAY, publish


@pytest.fixture
def market(agent):
    """After two listings of ten, "sheaf" with "sheaves" is in 3 papers, and five other words in one each."""
    abstracts = [
        "A sheaf, and a sheaf.",
        "Two sheaves.",
        "Sheaves and a sheaf.",
        "Knot, prime, halo, gene, laser.",
    ]
    return publish(TUESDAY, abstracts, of=10)


@pytest.fixture
def moderator(db):
    return factories.user("moderator")
