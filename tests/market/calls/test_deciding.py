from market.calls.progress import counted_keys, progress_of
from market.constants import CREDIT, GRANT
from market.models import Worth
from market.players.portfolios import cash_of
from tests.support.calls import call, next_listings
from tests.support.live_market import assert_clean_books, fresh


def test_the_tenth_listing_pays_the_side_that_was_right(history, owner, other):
    over, under = call(owner), call(other, "World-Models", "under", 50)
    assert (over.line, over.phrase) == (38000, under.phrase)
    days = next_listings(9)
    ahead, behind = progress_of([fresh(over), fresh(under)])
    assert (ahead.papers, ahead.of, ahead.listings_left, ahead.is_ahead, behind.is_ahead) == (
        18,
        45,
        1,
        True,
        False,
    )
    assert {day: len(keys) for day, keys in counted_keys(over).items()} == dict.fromkeys(days, 2)
    assert set(Worth.objects.values_list("worth", flat=True)) == {GRANT}

    next_listings(1)
    assert (fresh(over).state, fresh(under).state) == ("won", "lost")
    assert (cash_of(owner), cash_of(other)) == (GRANT + 90 * CREDIT, GRANT - 50 * CREDIT)
    assert fresh(over).ended_in.worths.get(player=owner.pk).worth == GRANT + 90 * CREDIT
    assert_clean_books()
