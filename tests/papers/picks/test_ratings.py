import pytest

from papers.hiding import set_hidden
from papers.library.importing import import_text
from papers.library.saving import save_paper, unsave_paper
from papers.picks.examples import Examples
from papers.picks.interests import interests_of
from papers.picks.rankings import ranking_for
from papers.picks.ratings import rate
from tests.support.factories import PASSWORD, TUESDAY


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


def test_saving_takes_back_an_earlier_less_for_good(reader, other, owner_client, tuesday):
    paper = tuesday["bees"][0]
    for user in reader, other:
        rate(user=user, paper=paper, rating=-1)
    assert ranking_for(reader, TUESDAY).ratings == {paper.id: -1}
    owner_client.post(f"/paper/{paper.arxiv_id}/save/")
    assert ranking_for(reader, TUESDAY).ratings == {} and paper.id in Examples.of(reader.pk).liked
    unsave_paper(user=reader, paper=paper)
    assert not reader.ratings.exists() and other.ratings.exists()


def test_saving_leaves_a_more(owner, monday):
    rate(user=owner, paper=monday["bees"][0], rating=1)
    save_paper(user=owner, paper=monday["bees"][0])
    assert owner.ratings.get().value == 1


def test_less_on_a_saved_paper_outlives_a_note(reader, monday):
    paper = monday["comets"][0]
    rate(user=reader, paper=paper, rating=-1)
    save_paper(user=reader, paper=paper, note="Not my kind.")
    assert Examples.of(reader.pk).disliked == [paper.id]


def test_an_import_takes_back_no_less(owner, monday):
    paper = monday["bees"][0]
    rate(user=owner, paper=paper, rating=-1)
    import_text(user=owner, text=paper.arxiv_id)
    assert owner.saved_papers.exists() and Examples.of(owner.pk).disliked == [paper.id]
