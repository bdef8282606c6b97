import pytest

from market.calls import offers
from market.calls.ideas import ideas
from market.calls.offers import offers_for
from papers import taxonomy
from papers.caching import using_cache
from papers.library.saving import save_paper
from papers.models import Paper
from papers.phrases.asking import read_one_phrase
from papers.picks.interests import add_interest, set_state
from papers.picks.models import Interest
from papers.reading.watches import set_filters, watch_search, watch_subjects
from tests.support import factories
from tests.support.calls import call, next_listings

ROBOTICS = "A humanoid, tactile and dexterous: SLAM, sim-to-real, motion planning and imitation learning."
SAID = {
    "cs.RO": [ROBOTICS] * 2,
    "cs.CL": ["Hallucination, a jailbreak and a scaling law, in gossip."] * 2,
    "astro-ph.CO": ["Dark energy, dark matter and DESI."] * 2,
}


@pytest.fixture
def site(agent):
    next_listings(19, SAID)


def offered(user):
    with using_cache():
        return {offer.quote.phrase.text: offer.reason for offer in offers_for(user)}


def test_every_idea_is_a_phrase_as_written_under_real_categories():
    assert all(read_one_phrase(idea.text).text == idea.text for idea in ideas().all)
    assert len(set(ideas().all)) == len(ideas().all)
    assert ideas().by_category.keys() <= taxonomy.CATEGORIES.keys()


def test_a_newcomer_gets_three_popular_ones_and_a_watcher_her_own_which_change_by_the_day(site, owner):
    assert list(offered(owner).values()) == list(offered(None).values()) == ["Much argued about"] * 3
    watch_subjects(user=owner, subjects=[taxonomy.subject("cs.RO")])
    seen = set()
    for _ in range(4):
        today = offered(owner)
        assert today == offered(owner)
        assert list(today.values()) == ["You watch Robotics"] * 3
        seen |= today.keys()
        next_listings(1, SAID)
    assert len(seen) > 3


def test_a_field_with_too_few_ideas_is_filled_up_from_its_own_archive(site, owner, monkeypatch):
    monkeypatch.setattr(offers, "MOST_TRIED", 1000)  # this site uses few of the archive's ideas
    watch_subjects(user=owner, subjects=[taxonomy.subject("cs.CR")])
    assert list(offered(owner).values()) == [
        "You watch Cryptography and Security",
        *["Elsewhere in Computer Science"] * 2,
    ]


def test_her_library_searches_and_interests_come_first_unless_called_muted_or_paused(site, owner):
    def reasons():
        return {text: why for text, why in offered(owner).items() if why != "Much argued about"}

    watch_search(user=owner, query="gossip")
    assert reasons() == {"gossip": "You watch a search for it"}
    call(owner, "Gossip")
    interest = add_interest(user=owner, description="What DESI says of the early universe")
    assert reasons() == {"DESI": "One of your interests"}
    set_state(interest=interest, state=Interest.State.PAUSED)
    assert reasons() == {}
    for paper in Paper.objects.filter(abstract__startswith="Dark")[:3]:
        save_paper(user=owner, paper=paper)
    assert reasons()["DESI"] == "In 3 of your papers"
    assert len(reasons()) == 2  # and not both of the dark ones
    set_filters(user=owner, cross_lists=True, replacements=False, mutes=["desi", "dark"])
    assert reasons() == {}


def test_a_phrase_is_popular_only_once_three_players_have_called_it(site):
    def is_ever_offered():
        return any("gossip" in offered(reader) for reader in readers)

    readers = [factories.user(f"reader{number}") for number in range(4)]  # each has another turn
    for number in range(2):
        call(factories.user(f"caller{number}"), "gossip")
    next_listings(1, SAID)
    assert not is_ever_offered()
    call(factories.user("third"), "gossip")
    next_listings(1, SAID)
    assert is_ever_offered()


def test_your_papers_leaves_them_for_later_and_a_young_site_has_none(agent, owner, owner_client, client):
    watch_subjects(user=owner, subjects=[taxonomy.subject("cs.DC")])
    assert 'hx-get="/calls/margin/"' in owner_client.get("/").text
    assert "None to offer yet" in owner_client.get("/calls/margin/").text
    assert client.get("/calls/margin/").status_code == 204
