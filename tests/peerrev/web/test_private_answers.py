import pytest


@pytest.mark.parametrize("address", ["/library/", "/interests/", "/library/export.bib", "/api/v1/me/picks/"])
def test_no_shared_cache_may_keep_a_readers_answers(agent, owner_client, owner_api, address):
    response = (owner_api if address.startswith("/api/") else owner_client).get(address)
    assert response.status_code == 200 and "private" in response["Cache-Control"]


def test_a_visitors_listing_is_not_marked_private(agent, client):
    assert "private" not in client.get("/papers/").get("Cache-Control", "")
