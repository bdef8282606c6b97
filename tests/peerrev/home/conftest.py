import pytest

from tests.support.reading_pages import Page, Taste, add, watch


@pytest.fixture
def morning(owner, owner_client):
    """The owner has watched cs.DC and cs.OS since Monday, and has read that day."""
    add("Monday")
    watch(owner, "cs.DC+cs.OS")
    Page(owner_client).press("Mark all read")
    return owner_client


@pytest.fixture
def taste(monkeypatch):
    return Taste(monkeypatch)
