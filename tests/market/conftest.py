import pytest

from market.opening import settle_and_open
from tests.support.factories import MONDAY, buy, user
from tests.support.live_market import at, go_live


@pytest.fixture
def clock(time_machine):
    """Sets the time in New York. It starts at noon on Monday."""

    def move_to(day, time):
        time_machine.move_to(at(day, time).timestamp(), tick=False)

    move_to(MONDAY, "12:00")
    return move_to


@pytest.fixture
def live(clock, agent):
    """The open market of `agent`, on a site that has traded and is live."""
    buy(user("pioneer"), "black hole", 1)
    go_live()
    settle_and_open()
