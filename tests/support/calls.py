"""A site with enough listings for calls, and calls made through the real services."""

import uuid

from market.calls.calling import make_call
from market.opening import settle_and_open
from market.settlements.settling import latest_settlement
from market.words.vocabulary import create_word
from papers.imports.storing import store_records
from papers.listing_states import complete_listings
from papers.phrases.asking import read_one_phrase
from tests.support.factories import MONDAY, record
from tests.support.live_market import weekdays_after, weekdays_back_from

GREEK = [
    "alpha",
    "beta",
    "gamma",
    "delta",
    "epsilon",
    "zeta",
    "eta",
    "theta",
    "iota",
    "kappa",
    "lambda",
    "mu",
]
# With these in 20 listings, "world model" and "KV cache" have a line of 380.00 in cs, "dark matter" one of
# 950.00 in astro-ph, and "agent" is too rare.
USUAL = {
    "cs.LG": ["A world model.", "World models and a KV cache.", "The KV-cache.", "An agent.", "Nothing."],
    "astro-ph.CO": ["Dark matter.", "More dark matter."],
}


def publish_listings(days, abstracts=USUAL, *, settle=True):
    """The same abstracts on each day, by their categories."""
    store_records(
        [
            record(day=day, abstract=abstract, categories=categories.split())
            for day in days
            for categories, some in abstracts.items()
            for abstract in some
        ]
    )
    complete_listings(days=days)
    if settle:
        settle_and_open()


def open_calls_market():
    """Twenty listings up to MONDAY, and the one word agent."""
    create_word(name="agent", other_forms=["agents"])
    publish_listings(weekdays_back_from(MONDAY, 20)[::-1])


def add_history(**options):
    """Lets calls be made on any open market where someone has traded. These are too old to settle."""
    publish_listings(weekdays_back_from(MONDAY, 21)[:0:-1], **options)


def next_listings(count, abstracts=USUAL, **options):
    """The usual ones make "world model" over."""
    days = weekdays_after(latest_settlement().day, count)
    publish_listings(days, abstracts, **options)
    return days


def call(user, phrase="world model", side="over", credits=100, **options):
    options = {"key": uuid.uuid4().hex} | options
    return make_call(user=user, phrase=read_one_phrase(phrase), side=side, credits=credits, **options)
