import pytest

from tests.support.factories import MONDAY, TUESDAY, publish

pytestmark = pytest.mark.django_db
ADDRESS = "/api/v1/phrases/"


def test_anyone_gets_a_point_for_each_listing(client):
    publish(MONDAY, ["World models."], of=4, settle=False)
    publish(TUESDAY, ["A world model."], of=2, settle=False, categories=["math.AG"])
    answer = client.get(ADDRESS, {"q": "world model", "in": ""}).json()
    assert answer["points"] == [
        {"day": "2025-03-03", "papers": 1, "of": 4},
        {"day": "2025-03-04", "papers": 1, "of": 2},
    ]
    assert answer["call"] is None
    in_cs = client.get(ADDRESS, {"q": "World-Models", "in": "CS"}).json()
    assert [(point["papers"], point["of"]) for point in in_cs["points"]] == [(1, 4), (0, 0)]


@pytest.mark.parametrize(
    ("asked", "field", "cause"),
    [
        ({}, "q", "required"),
        ({"q": "one, two"}, "q", "one phrase at a time"),
        ({"q": "one two three four five"}, "q", "has 5 words"),
        ({"q": "?!"}, "q", "Punctuation"),
        ({"q": "agent", "in": "cs.XX"}, "in", "no category, archive or field"),
    ],
)
def test_bad_input_is_named(client, asked, field, cause):
    response = client.get(ADDRESS, asked)
    assert response.status_code == 400
    assert cause in response.json()["fields"][field]


def test_counting_is_rate_limited(client, settings, time_machine):
    time_machine.move_to("2025-03-05 12:00", tick=False)
    settings.RATE_LIMIT_SCALE = 1 / 60
    assert [client.get(ADDRESS, {"q": "agent"}).status_code for _ in range(3)] == [200, 200, 429]
