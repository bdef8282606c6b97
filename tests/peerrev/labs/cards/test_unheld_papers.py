from datetime import timedelta

import time_machine
from django.utils import timezone

from papers.models import Paper
from peerrev.labs.agenda import agenda_of, with_papers
from peerrev.labs.cards.lookups import look_up_suggestions
from tests.support.labs import client_of, found_lab, held_paper, suggested
from tests.support.lookups import KNOWN
from tests.support.lookups import arxiv as arxiv
from tests.support.lookups import waits as waits


def shown(member):
    [suggestion] = with_papers(agenda_of(member.lab))
    return suggestion


def agenda_page(member):
    return client_of(member).get(member.lab.get_absolute_url()).text


def test_it_shows_its_id_then_what_arxiv_says_and_then_the_sites_own_paper(arxiv):
    members = [found_lab("olive"), found_lab("otto")]
    for member in members:
        suggested(member, f"https://arxiv.org/abs/{KNOWN.id}v2")
    page = agenda_page(members[0])
    assert f"arXiv:{KNOWN.id}" in page and f'href="https://arxiv.org/abs/{KNOWN.id}"' in page

    assert (look_up_suggestions(), look_up_suggestions(), len(arxiv.requests)) == (2, 0, 1)
    for paper in (shown(member).paper for member in members):
        assert (paper.title_text, paper.abstract_text) == ("Tails of α queues", "They are heavy.")
        assert paper.authors
    assert not Paper.objects.exists()

    held_paper(arxiv_id=KNOWN.id, title="As announced")
    assert shown(members[0]).is_held and shown(members[0]).paper.title_text == "As announced"


def test_an_id_that_arxiv_lacks_is_given_up_after_three_tries(arxiv):
    member = found_lab()
    suggested(member, "1907.00001")
    for hour in range(5):
        with time_machine.travel(timezone.now() + timedelta(hours=hour)):
            look_up_suggestions()
    assert len(arxiv.requests) == 3 and "arXiv had no paper with this id" in agenda_page(member)


def test_arxiv_is_not_asked_about_a_paper_that_has_arrived_meanwhile(arxiv):
    suggested(found_lab(), KNOWN.id)
    held_paper(arxiv_id=KNOWN.id)
    assert look_up_suggestions() == 0 and not arxiv.requests
