import pytest

from papers.hiding import set_hidden
from papers.picks.interests import interests_of
from papers.picks.ratings import rate
from tests.support.factories import PASSWORD


def after_signing_in(client, user, address):
    return client.post(address, {"login": user.username, "password": PASSWORD}, follow=True)


@pytest.mark.parametrize(("headers", "leads_on"), [({}, "Location"), ({"HX-Request": "true"}, "HX-Redirect")])
@pytest.mark.parametrize("page", ["/interests/?page=1", "", "//other.example/"])
def test_a_rating_after_the_session_ended_is_said_to_be_lost(owner, client, monday, headers, leads_on, page):
    paper = monday["bees"][0]
    answer = client.post(f"/paper/{paper.arxiv_id}/rate/", {"rating": 1, "next": page}, headers=headers)
    back = after_signing_in(client, owner, answer[leads_on])
    assert f"signed out, so “{paper.title_text}” was not rated" in back.text
    assert back.redirect_chain[-1][0] == (page if "interests" in page else paper.get_absolute_url())
    assert not owner.ratings.exists()


def test_so_is_a_pause(reader, client):
    answer = client.post(f"/interests/{interests_of(reader)[0].id}/", {"state": "paused"})
    assert "Nothing was changed" in after_signing_in(client, reader, answer.url).text


def test_an_old_page_can_ask_for_her_ratings_of_its_papers(owner, other, owner_client, monday):
    liked, disliked, hidden, others, unasked = monday["bees"]
    for paper, rating in (liked, 1), (disliked, -1), (hidden, 1), (unasked, 1):
        rate(user=owner, paper=paper, rating=rating)
    rate(user=other, paper=others, rating=1)
    set_hidden(paper=hidden, hidden=True)
    ids = " ".join(paper.arxiv_id for paper in monday["bees"][:4])
    answer = owner_client.get("/interests/ratings/", {"papers": ids})
    assert answer.json() == {liked.arxiv_id: 1, disliked.arxiv_id: -1}
    assert "no-store" in answer["Cache-Control"]
    assert owner_client.get("/interests/ratings/?papers=nonsense").status_code == 400
