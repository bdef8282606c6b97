import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from papers import taxonomy
from papers.edition import expire_pages
from papers.reading.watches import watch_subjects
from tests.support import factories
from tests.support.factories import TUESDAY, WEDNESDAY, buy, publish


def count_queries(action):
    expire_pages()
    with CaptureQueriesContext(connection) as queries:
        action()
    return len(queries)


@pytest.mark.parametrize(
    "address",
    [
        "/",
        "/papers/",
        "/search/?q=agent",
        "/paper/{}/",
        "/api/v1/papers/",
        "/api/v1/search/?q=agent",
        "/api/v1/listings/",
        "/api/v1/me/papers/",
    ],
)
def test_more_papers_and_authors_take_no_more_queries(agent, owner, owner_api, owner_client, address):
    watch_subjects(user=owner, subjects=[taxonomy.subject("cs.DC")])

    def queries_after(day, size):
        authors = tuple(f"Ann Example{letter}" for letter in "abcdefghijkl"[:size])
        paper = publish(day, ["An agent on a torus."] * size, authors=authors)[0]

        def visit():
            client = owner_api if address.startswith("/api/") else owner_client
            assert client.get(address.format(paper.id.text)).status_code == 200

        visit()  # a token's first use of the day is recorded
        return count_queries(visit)

    few = queries_after(TUESDAY, 3)
    assert queries_after(WEDNESDAY, 12) <= few


def test_more_players_take_a_settlement_no_more_queries(agent, owner):
    buy(owner, agent, 1)
    few = count_queries(lambda: publish(TUESDAY, ["An agent."], of=10))
    for number in range(5):
        buy(factories.user(f"player{number}"), agent, 1)
    assert count_queries(lambda: publish(WEDNESDAY, ["An agent on a torus."] * 9, of=40)) <= few
