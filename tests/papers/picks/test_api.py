from tests.support.factories import TUESDAY, api_client

JSON = "application/json"


def ids(papers):
    return {paper.arxiv_id for paper in papers}


def test_picks_are_the_whole_listing_best_first_a_page_at_a_time(reader, owner_api, tuesday):
    first = owner_api.get("/api/v1/me/picks/").json()
    assert {paper["id"] for paper in first["results"]} == ids(tuesday["comets"] + tuesday["knots"])
    assert all(paper["pick"] and paper["because"]["like_title"] for paper in first["results"])
    rest = owner_api.get(f"{first['next']}&limit=200&day={TUESDAY}").json()
    assert (len(rest["results"]), rest["next"]) == (20, None)
    assert not any(paper["pick"] for paper in rest["results"])
    assert owner_api.get("/api/v1/me/picks/?day=2001-01-01").json()["results"] == []
    assert owner_api.get("/api/v1/me/picks/?day=soon").status_code == 400


def test_picks_follow_a_rating_at_once(owner_api, monday, tuesday):
    address = f"/api/v1/me/ratings/{monday['bees'][0].arxiv_id}/"
    assert owner_api.put(address, {"rating": 0}, JSON).status_code == 400
    assert owner_api.put(address, {"rating": 1}, JSON).json()["rating"] == 1
    assert len(owner_api.get("/api/v1/me/ratings/").json()["results"]) == 1
    assert {p["id"] for p in owner_api.get("/api/v1/me/picks/?limit=5").json()["results"]} == ids(
        tuesday["bees"]
    )
    assert owner_api.delete(address).status_code == 204
    assert owner_api.get("/api/v1/me/picks/").json()["results"] == []


def test_interests_are_added_changed_and_removed_by_their_owner_alone(reader, owner_api, other):
    added = owner_api.post("/api/v1/me/interests/", {"description": "bee colony"}, JSON).json()
    address = f"/api/v1/me/interests/{added['id']}/"
    assert api_client(other).delete(address).status_code == 404
    changed = owner_api.patch(address, {"name": "Bees", "paused": True}, JSON).json()
    assert changed == added | {"name": "Bees", "paused": True}
    assert owner_api.delete(address).status_code == 204
    assert [each["papers"] for each in owner_api.get("/api/v1/me/interests/").json()["results"]] == [5, 2]
