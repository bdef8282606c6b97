from datetime import timedelta

import time_machine
from django.utils import timezone

from papers.models import Paper
from peerrev.labs.agenda import agenda_of, with_papers
from peerrev.labs.cards.lookups import look_up_suggestions
from tests.support.labs import found_lab, held_paper, suggested
from tests.support.lookups import KNOWN
from tests.support.lookups import arxiv as arxiv
from tests.support.lookups import waits as waits


def shown(member):
    [suggestion] = with_papers(agenda_of(member.lab))
    return suggestion


def test_it_shows_its_id_then_what_arxiv_says_and_then_the_sites_own_paper(arxiv):
    members = [found_lab("olive"), found_lab("otto")]
    for member in members:
        suggested(member, f"https://arxiv.org/abs/{KNOWN.id}v2")
    paper = shown(members[0]).paper
    assert (paper.title_text, paper.arxiv_url) == (f"arXiv:{KNOWN.id}", f"https://arxiv.org/abs/{KNOWN.id}")

    assert (look_up_suggestions(), look_up_suggestions(), len(arxiv.requests)) == (2, 0, 1)
    for paper in (shown(member).paper for member in members):
        assert (paper.title_text, paper.abstract_text) == ("Tails of α queues", "They are heavy.")
        assert paper.authors
    assert not Paper.objects.exists()

    held_paper(arxiv_id=KNOWN.id, title="As announced")
    assert shown(members[0]).is_held and shown(members[0]).paper.title_text == "As announced"


def test_an_id_that_arxiv_lacks_is_given_up_after_three_tries(arxiv):
    suggestion = suggested(found_lab(), "1907.00001")
    for hour in range(5):
        with time_machine.travel(timezone.now() + timedelta(hours=hour)):
            look_up_suggestions()
    suggestion.refresh_from_db()
    assert (len(arxiv.requests), suggestion.look_up_at, suggestion.failed_lookups) == (3, None, 3)


def test_arxiv_is_not_asked_about_a_paper_that_has_arrived_meanwhile(arxiv):
    suggested(found_lab(), KNOWN.id)
    held_paper(arxiv_id=KNOWN.id)
    assert look_up_suggestions() == 0 and not arxiv.requests
