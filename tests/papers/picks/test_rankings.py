import subprocess
import sys

import pytest

from papers.caching import using_cache
from papers.hiding import set_hidden
from papers.library.importing import import_text
from papers.library.saving import save_paper, unsave_paper
from papers.models import Paper
from papers.picks import corpus
from papers.picks.models import StoredBackground, StoredRanking
from papers.picks.nearest import nearest_papers
from papers.picks.rankings import ranking_for, rankings_for, rankings_from
from papers.picks.ratings import InvalidRating, rate, unrate
from papers.reading.watches import set_filters
from tests.support.factories import FRIDAY, MONDAY, TUESDAY, WEDNESDAY, publish
from tests.support.libraries import bib
from tests.support.subjects import keys, publish_subjects, text_on


def picked(user, day=TUESDAY):
    return {pick.key for pick in ranking_for(user, day).picks}


def test_picks_are_the_papers_on_her_subjects_and_the_order_has_all(reader, tuesday):
    ranking = ranking_for(reader, TUESDAY)
    assert picked(reader) == set(ranking.order[:10]) == keys(tuesday["comets"] + tuesday["knots"])
    assert len(ranking.order) == 30
    assert ranking.best_first([1, ranking.order[9], ranking.order[0]]) == [*ranking.order[0:10:9], 1]


def test_a_pick_names_its_interest_the_paper_it_is_like_and_its_own_words(reader, monday, tuesday):
    paper = tuesday["knots"][0]
    because = next(pick.because for pick in ranking_for(reader, TUESDAY).picks if pick.key == paper.id)
    assert because.interest_id == next(i.id for i in reader.interests.all() if len(i.members) == 2)
    assert (because.like_arxiv_id, because.like_title) in {(p.arxiv_id, p.title) for p in monday["knots"][:2]}
    assert because.words and all(word in f"{paper.title} {paper.abstract}" for word in because.words)


def test_a_day_with_nothing_on_her_subjects_has_no_picks(reader):
    publish_subjects(WEDNESDAY, subjects=["bees", "glass"])
    ranking = ranking_for(reader, WEDNESDAY)
    assert (ranking.picks, len(ranking.order)) == ([], 10)


def test_a_site_with_one_listing_picks_from_an_imported_title(owner, monday):
    import_text(user=owner, text=bib("hers", "Pollen, nectar and the foraging of a bee colony"))
    ranking = ranking_for(owner, MONDAY)
    assert picked(owner, MONDAY) == keys(monday["bees"])
    assert ranking.picks[0].because.like_title.startswith("Pollen")
    assert ranking.picks[0].because.like_arxiv_id == ""


def test_with_nothing_to_learn_from_nothing_is_ranked_or_stored(owner, monday, django_assert_num_queries):
    with django_assert_num_queries(1):
        assert rankings_for(owner, [MONDAY, FRIDAY]) == {}


def test_a_stored_ranking_is_the_same_and_takes_one_query(reader, django_assert_num_queries):
    with using_cache():
        fresh = rankings_for(reader, [MONDAY, TUESDAY])
        with django_assert_num_queries(1):
            assert rankings_for(reader, [MONDAY, TUESDAY]) == fresh


def test_the_next_ranking_has_learnt_from_a_rating_an_undo_and_an_unsave(reader, monday, tuesday):
    before = picked(reader)
    rate(user=reader, paper=monday["bees"][0], rating=1)
    assert picked(reader) == before | keys(tuesday["bees"])
    unrate(user=reader, paper=monday["bees"][0])
    assert picked(reader) == before
    for paper in monday["knots"][:2]:
        unsave_paper(user=reader, paper=paper)
    assert picked(reader) == keys(tuesday["comets"])


def test_less_sinks_the_paper_and_those_like_it(reader, tuesday):
    disliked, alike = tuesday["comets"][:3], keys(tuesday["comets"][3:])
    before = ranking_for(reader, TUESDAY)
    assert before.best_first(alike | keys(tuesday["knots"]))[0] in alike
    for paper in disliked:
        rate(user=reader, paper=paper, rating=-1)
    ranking = ranking_for(reader, TUESDAY)
    assert set(ranking.order[:3]) < keys(tuesday["knots"])
    assert set(ranking.order[-3:]) == keys(disliked) and not picked(reader) & keys(disliked)
    assert ranking.ratings == dict.fromkeys(keys(disliked), -1)


def test_a_pick_rated_more_stays_and_makes_room_for_another(reader):
    first = ranking_for(reader, TUESDAY).picks[0].key
    rate(user=reader, paper=Paper.objects.get(id=first), rating=1)
    top = [pick.key for pick in ranking_for(reader, TUESDAY).top(count=3)]
    assert top[3:] == [first]


def test_a_rating_is_more_or_less(reader, monday):
    with pytest.raises(InvalidRating):
        rate(user=reader, paper=monday["bees"][0], rating=2)


def test_what_she_has_saved_or_muted_is_no_pick(reader, tuesday):
    save_paper(user=reader, paper=tuesday["comets"][0])
    assert picked(reader) == keys(tuesday["comets"][1:] + tuesday["knots"])
    set_filters(user=reader, cross_lists=True, replacements=False, mutes=["knot"])
    assert picked(reader) == keys(tuesday["comets"][1:])


def test_a_hidden_paper_is_neither_ranked_nor_given_as_a_reason(reader):
    before = ranking_for(reader, TUESDAY)
    first, like = Paper.objects.get(id=before.picks[0].key), before.picks[1].because
    for paper in first, Paper.objects.get(arxiv_id=like.like_arxiv_id):
        set_hidden(paper=paper, hidden=True)
    after = ranking_for(reader, TUESDAY)
    assert after.order == before.order[1:]
    assert str(first.id) not in str(after) and like.like_title not in str(after)
    set_hidden(paper=first, hidden=False)
    assert ranking_for(reader, TUESDAY).order == before.order


def test_a_paper_that_arrives_late_is_ranked(reader):
    before = picked(reader)
    (late,) = publish(TUESDAY, [text_on("comets", "late")[1]], settle=False)
    assert picked(reader) == before | {late.id.key}


def test_another_reader_changes_nothing_and_the_ranking_can_be_rebuilt(reader, other, tuesday):
    before = ranking_for(reader, TUESDAY)
    rate(user=other, paper=tuesday["comets"][0], rating=-1)
    save_paper(user=other, paper=tuesday["bees"][0])
    assert picked(other) == keys(tuesday["bees"][1:])
    StoredRanking.objects.all().delete()
    StoredBackground.objects.all().delete()
    assert ranking_for(reader, TUESDAY) == before


def test_the_background_is_built_again_only_when_the_site_has_outgrown_it(monday):
    assert len(corpus.current_background()) == 30
    publish_subjects(TUESDAY, each=1)
    assert len(corpus.current_background()) == 30
    publish_subjects(WEDNESDAY)
    assert len(corpus.current_background()) == 66


def test_a_page_builds_only_a_small_background_and_the_job_a_whole_one(monday, tuesday, monkeypatch):
    monkeypatch.setattr(corpus, "STOPGAP_PAPERS", 20)
    assert [len(corpus.current_background()) for _ in range(2)] == [20, 20]
    assert not corpus.current_background().topic_weights.size
    corpus.refresh_background()
    assert len(corpus.current_background()) == 60 and corpus.current_background().topic_weights.size


def test_picks_are_right_with_a_stopgap_that_has_no_topics(reader, tuesday, monkeypatch):
    monkeypatch.setattr(corpus, "STOPGAP_PAPERS", 45)
    picks = ranking_for(reader, TUESDAY).picks
    assert {pick.key for pick in picks} == keys(tuesday["comets"] + tuesday["knots"])
    assert not corpus.current_background().topic_weights.size


def test_any_papers_can_teach_a_ranking(monday, tuesday):
    ranking = rankings_from([paper.id for paper in monday["glass"][:3]], [TUESDAY])[TUESDAY]
    assert {pick.key for pick in ranking.picks} == keys(tuesday["glass"])
    assert rankings_from([], [TUESDAY]) == {} and not StoredRanking.objects.exists()


def test_a_sentence_finds_the_nearest_visible_papers(monday, tuesday):
    sentence = "Does a sealed auction with a reserve give the seller more revenue from each bidder?"
    set_hidden(paper=monday["auctions"][0], hidden=True)
    near = nearest_papers(sentence)
    assert {each.key for each in near} == keys(monday["auctions"][1:] + tuesday["auctions"])
    assert [each.score for each in near] == sorted((each.score for each in near), reverse=True)
    among = Paper.objects.filter(day=TUESDAY)
    assert {each.key for each in nearest_papers(sentence, among=among)} == keys(tuesday["auctions"])
    assert nearest_papers("Nothing of the kind, at all") == nearest_papers("") == []


@pytest.mark.slow
def test_a_process_that_ranks_nothing_does_not_load_scipy(tmp_path):
    code = "import django, sys; django.setup(); import peerrev.urls; sys.exit('scipy' in sys.modules)"
    environment = {"DJANGO_SETTINGS_MODULE": "peerrev.settings", "PEERREV_DATA_DIR": str(tmp_path)}
    assert subprocess.run([sys.executable, "-c", code], env=environment).returncode == 0
