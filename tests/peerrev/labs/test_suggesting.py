import pytest

from papers.models import Paper
from peerrev.labs import agenda, chairing, limits, suggesting
from peerrev.labs.models import Suggestion
from tests.support.labs import add_member, discussed, found_lab, held_paper, refused, suggested

pytestmark = pytest.mark.django_db


@pytest.fixture
def owner():
    return found_lab()


@pytest.fixture
def mia(owner):
    return add_member(owner, "mia")


def votes(owner):
    return [(each.arxiv_id, each.vote_count) for each in agenda.agenda_of(owner.lab)]


def test_suggesting_counts_as_one_vote_however_the_paper_is_spelt(owner, mia):
    paper = held_paper()
    first, is_new = suggesting.suggest(member=owner, paper=paper, comment="Worth a look")
    assert is_new
    for spelling in (f" https://arxiv.org/pdf/{paper}v2.pdf ", f"arXiv:{paper}"):
        assert suggesting.suggest(member=mia, paper=spelling, comment="Yes") == (first, False)
    assert votes(owner) == [(paper, 2)]
    assert [comment.text for comment in first.comments.order_by("pk")] == ["Worth a look", "Yes"]


def test_a_paper_that_the_site_lacks_stands_in_until_it_arrives(owner):
    assert suggested(owner, "1706.03762").look_up_at
    [item] = agenda.with_papers(agenda.agenda_of(owner.lab))
    assert (item.is_held, item.paper.title_text) == (False, "arXiv:1706.03762")
    held_paper(arxiv_id="1706.03762", title="It came")
    [item] = agenda.with_papers(agenda.agenda_of(owner.lab))
    assert (item.is_held, item.paper.title_text) == (True, "It came")


def test_a_hidden_paper_leaves_the_agenda_and_cannot_be_suggested(owner):
    item = suggested(owner)
    Paper.objects.update(is_hidden=True)
    assert votes(owner) == []
    assert refused(suggesting.suggest, member=owner, paper=item.arxiv_id) == "not_found"
    assert refused(suggesting.vote, member=owner, suggestion_id=item.pk) == "not_found"


def test_bad_input_suggests_nothing(owner):
    assert refused(suggesting.suggest, member=owner, paper="a good one") == "invalid_paper"
    assert (
        refused(suggesting.suggest, member=owner, paper="1706.03762", comment="x" * 4001) == "invalid_comment"
    )
    assert votes(owner) == []


def test_a_discussed_paper_takes_no_more_votes(owner, mia):
    item = discussed(owner)
    assert refused(suggesting.suggest, member=mia, paper=item.arxiv_id) == "already_discussed"
    assert refused(suggesting.vote, member=mia, suggestion_id=item.pk) == "already_discussed"
    assert refused(suggesting.take_back_vote, member=owner, suggestion_id=item.pk) == "already_discussed"


def test_a_lapsed_paper_comes_back_with_its_comments_and_fresh_votes(owner, mia):
    item = suggested(owner, comment="Old remark")
    Suggestion.objects.update(wanted_at=item.wanted_at - chairing.LAPSES_AFTER)
    chairing.lapse_old_suggestions()
    assert refused(suggesting.vote, member=mia, suggestion_id=item.pk) == "lapsed"
    assert suggesting.suggest(member=mia, paper=item.arxiv_id) == (item, True)
    assert chairing.lapse_old_suggestions() == 0
    [back] = agenda.agenda_of(owner.lab)
    assert (back.vote_count, back.comment_count, back.suggested_by) == (1, 1, mia.user)


def test_voting_and_taking_back_are_safe_to_repeat(owner, mia):
    item = suggested(owner, voters=[mia, mia])
    assert votes(owner) == [(item.arxiv_id, 2)]
    for _ in range(2):
        suggesting.take_back_vote(member=mia, suggestion_id=item.pk)
    assert [each.has_voted for each in agenda.agenda_of(owner.lab, mia.user)] == [False]
    assert votes(owner) == [(item.arxiv_id, 1)]


def test_a_member_withdraws_only_her_own_and_only_until_others_take_it_up(owner, mia):
    alone, backed, theirs = suggested(mia, comment="Mine"), suggested(mia, voters=[owner]), suggested(owner)
    suggesting.withdraw(member=mia, suggestion_id=alone.pk)
    assert refused(suggesting.withdraw, member=mia, suggestion_id=backed.pk) == "wanted_by_others"
    assert refused(suggesting.withdraw, member=mia, suggestion_id=theirs.pk) == "owners_only"
    suggesting.withdraw(member=owner, suggestion_id=backed.pk)
    assert votes(owner) == [(theirs.arxiv_id, 1)]


def test_a_suggestion_cannot_be_reached_through_another_lab(owner):
    item, elsewhere = suggested(owner), found_lab(name="Another")
    for service in (suggesting.vote, suggesting.take_back_vote, suggesting.withdraw, chairing.mark_discussed):
        assert refused(service, member=elsewhere, suggestion_id=item.pk) == "not_found"


@pytest.mark.parametrize("limit", ["MOST_ON_AGENDA", "MOST_ON_AGENDA_BY_ONE", "MOST_SUGGESTIONS"])
def test_a_full_agenda_still_takes_votes(owner, mia, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 1)
    item = suggested(mia)
    assert refused(suggesting.suggest, member=mia, paper="1706.03762") == "limit_reached"
    suggested(owner, item.arxiv_id)
    assert votes(owner) == [(item.arxiv_id, 2)]


def test_suggesting_too_fast_is_refused(owner, mia, settings):
    settings.RATE_LIMIT_SCALE = 0.5 / limits.SUGGESTING.count
    assert refused(suggesting.suggest, member=mia, paper="1706.03762") == "throttled"
    assert votes(owner) == []
