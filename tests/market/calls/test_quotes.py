import pytest

from market.calls import refusals
from market.calls.quotes import quote_or_none, quote_phrase
from papers.caching import using_cache
from papers.edition import expire_pages
from papers.models import Paper
from papers.search.phrases import read_phrase
from tests.support.calls import USUAL, publish_listings
from tests.support.factories import MONDAY
from tests.support.live_market import weekdays_after, weekdays_back_from


@pytest.fixture
def history(db):
    """A quote needs no settlement."""
    publish_listings(weekdays_back_from(MONDAY, 20), settle=False)


def quote(text):
    with using_cache():
        return quote_phrase(read_phrase(text))


def test_a_phrase_is_quoted_in_its_home_archive_in_any_spelling(history):
    for spelling in ("world model", " World-Models ", "WORLD   MÓDEL"):
        found = quote(spelling)
        assert (found.archive, str(found.per_thousand)) == ("cs", "380.00")
        assert (found.papers_expected, found.fewest_for_over, found.most_for_under) == (50, 20, 18)
    assert (quote("dark matter").archive, quote("dark matter").line) == ("astro-ph", 95000)


def test_a_rare_phrase_is_told_how_far_it_falls_short(history):
    with pytest.raises(refusals.PhraseTooRare, match=r"needs 30 .* It has 20 in cs, which is 10 short"):
        quote("agent")
    with pytest.raises(refusals.PhraseTooRare, match="It has none"):
        quote("unicorn")
    *days, last = weekdays_after(MONDAY, 10)
    publish_listings(days, settle=False)
    assert quote_or_none(read_phrase("agent")) is None
    publish_listings([last], settle=False)
    assert quote("agent").archive == "cs"


def test_a_young_site_says_how_many_listings_it_lacks_unless_it_is_the_sample(db, settings):
    with pytest.raises(refusals.TooFewListings, match="has 0, so they open after 20 more"):
        quote("world model")
    publish_listings(weekdays_back_from(MONDAY, 19), settle=False)
    with pytest.raises(refusals.TooFewListings, match="has 19, so they open after 1 more"):
        quote("world model")
    settings.SAMPLE = True
    assert quote("agent").archive == "cs"


def test_the_history_is_the_last_60_listings(db):
    days = weekdays_back_from(MONDAY, 61)
    publish_listings(days[:60], {"cs.LG": ["A world model.", "No."]}, settle=False)
    publish_listings(days[60:], {"math.AG": ["A world model."] * 61}, settle=False)
    found = quote("world model")
    assert (found.archive, [point.day for point in found.history]) == ("cs", days[59::-1])


def test_cross_lists_count_in_their_primary_archive_alone(db):
    publish_listings(
        weekdays_back_from(MONDAY, 20), USUAL | {"stat.ML cs.LG": ["A world model."]}, settle=False
    )
    assert quote("world model").history[0][1:] == (2, 5)


@pytest.mark.parametrize("hidden", ["A world model.", "Nothing.", "ark matter."])
def test_hiding_papers_moves_no_line(history, hidden):
    before = [quote("world model"), quote("dark matter")]
    assert Paper.objects.filter(abstract__endswith=hidden).update(is_hidden=True)
    expire_pages()
    assert [quote("world model"), quote("dark matter")] == before


def test_nothing_is_quoted_while_the_history_is_being_indexed_again(history):
    Paper.objects.filter(id=Paper.objects.earliest("id").id).update(typesetter_version=0)
    with pytest.raises(refusals.Reindexing):
        quote("world model")
