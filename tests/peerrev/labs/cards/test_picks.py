import pytest
from lxml import html

from papers.hiding import set_hidden
from papers.library.saving import save_paper
from peerrev.labs.cards import picks
from peerrev.labs.cards.picks import LabPicks
from peerrev.labs.models import Suggestion
from tests.support.factories import MONDAY, TUESDAY, WEDNESDAY
from tests.support.labs import client_of, found_lab, suggested
from tests.support.subjects import keys, publish_subjects, text_on


@pytest.fixture
def monday(db):
    return publish_subjects(MONDAY)


@pytest.fixture
def tuesday(monday):
    return publish_subjects(TUESDAY)


@pytest.fixture
def olive(monday, tuesday):
    """Her lab has suggested comets, and she herself keeps bees."""
    olive = found_lab()
    for comet, bee in zip(monday["comets"][:3], monday["bees"], strict=False):
        suggested(olive, comet.arxiv_id)
        save_paper(user=olive.user, paper=bee)
    return olive


def picked(member):
    return {pick.paper.id for pick in LabPicks(member.lab).top(20)}


def section(member, address="", **options):
    page = html.fromstring(client_of(member).get(f"/labs/{member.lab_id}/{address}", **options).text)
    return page.xpath("//*[@id='picks']")[0]


def test_they_follow_the_labs_suggestions_and_nothing_that_a_member_keeps(olive, tuesday):
    assert picked(olive) == keys(tuesday["comets"])
    assert picked(found_lab(olive.user, "Another")) == set()


def test_they_are_worked_out_once_until_the_listing_or_the_suggestions_change(olive, tuesday, monkeypatch):
    first = picked(olive)
    with monkeypatch.context() as patched:
        patched.delattr(picks, "rankings_from")
        assert LabPicks(olive.lab).is_ready and picked(olive) == first
    suggested(olive, tuesday["comets"][0].arxiv_id)
    assert picked(olive) == keys(tuesday["comets"][1:])
    wednesday = publish_subjects(WEDNESDAY)
    assert picked(olive) == keys(wednesday["comets"])


def test_a_paper_that_was_only_looked_up_teaches_too(tuesday):
    member = found_lab()
    suggested(member, "1906.00020")
    assert not LabPicks(member.lab).has_taste
    title, abstract = text_on("knots", "old")
    Suggestion.objects.update(title_text=title, abstract=abstract)
    assert picked(member) == keys(tuesday["knots"])


def test_a_hidden_paper_is_neither_a_pick_nor_a_reason(olive):
    best = LabPicks(olive.lab).top()[0]
    set_hidden(paper=best.paper, hidden=True)
    assert best.paper.id not in picked(olive)
    like = best.because.like_arxiv_id
    set_hidden(paper=Suggestion.objects.get(arxiv_id=like).paper, hidden=True)
    assert like not in {pick.because.like_arxiv_id for pick in LabPicks(olive.lab).top()}


def test_the_agenda_never_waits_for_them_and_a_pick_is_suggested_with_one_press(olive):
    assert section(olive).get("hx-get") == f"/labs/{olive.lab_id}/picks/"
    assert "like “Comet" in section(olive, "picks/", headers={"HX-Request": "true"}).text_content()
    [form] = section(olive).xpath(".//form")
    paper = form.xpath(".//button/@value")[0]
    client_of(olive).post(form.action, {"paper": paper})
    assert olive.lab.suggestions.filter(arxiv_id=paper).exists()


def test_a_new_lab_is_told_where_they_will_come_from(db):
    assert "Once the lab has suggested" in section(found_lab()).text_content()
