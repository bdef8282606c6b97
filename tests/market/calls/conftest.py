import pytest

from tests.support.calls import open_calls_market


@pytest.fixture
def history(db):
    open_calls_market()
