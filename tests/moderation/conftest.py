import pytest

from peerrev.desk.moderators import appoint_admin
from tests import factories
from tests.moderation.desk import new_moderator, signed_in


@pytest.fixture
def moderator(db):
    return new_moderator("mo")


@pytest.fixture
def desk(moderator):
    """The moderator's browser."""
    return signed_in(moderator)


@pytest.fixture
def chief(db):
    user = factories.user("chief")
    appoint_admin(user=user)
    return user
