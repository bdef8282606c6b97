"""Invented papers, listings and people, made through the real services."""

import itertools
import uuid
from datetime import date

from django.test import Client

from accounts.tokens import issue_token
from accounts.users import create_user
from market.opening import settle_and_open
from market.trades import trading
from market.words.vocabulary import create_word, find_word
from papers.ids import parse_id
from papers.imports.storing import store_records
from papers.listing_states import complete_listings
from papers.records import Record

PASSWORD = "a long pass phrase"
MONDAY, TUESDAY, WEDNESDAY, THURSDAY, FRIDAY = (date(2025, 3, day) for day in range(3, 8))
_serials = itertools.count(50_000)


def record(arxiv_id=None, *, day=MONDAY, categories=("cs.DC",), **fields):
    """Without an id, each record gets a higher one than the last."""
    text = {"title": "An invented title", "abstract": "Nothing to see.", "authors": ("Ann Example",)}
    spelling = arxiv_id or f"2503.{next(_serials)}"
    return Record(id=parse_id(spelling), day=day, categories=tuple(categories), **text | fields)


def publish(day, abstracts, *, of=None, settle=True, **fields):
    """Store a complete listing of these abstracts, filled up to `of` papers with ones that use no word."""
    filler = ["Nothing to see."] * ((of or len(abstracts)) - len(abstracts))
    records = [record(day=day, abstract=abstract, **fields) for abstract in [*abstracts, *filler]]
    store_records(records)
    complete_listings(days=[day])
    if settle:
        settle_and_open()
    return records


def open_market():
    create_word(name="agent", other_forms=["agents"])
    create_word(name="torus", other_forms=["tori"])
    create_word(name="black hole", other_forms=["black holes"])
    publish(MONDAY, ["An agent acts.", "Agents on tori.", "A black hole."], of=10)
    return find_word("agent")


def user(handle):
    return create_user(handle=handle, email=f"{handle}@example.org", password=PASSWORD)


def api_client(user, *, can_trade=True):
    token = issue_token(user=user, name=uuid.uuid4().hex, can_trade=can_trade)
    return Client(headers={"Authorization": f"Bearer {token}"})


def buy(user, word, shares, **options):
    return _trade(user, word, "buy", shares, options)


def sell(user, word, shares, **options):
    return _trade(user, word, "sell", shares, options)


def _trade(user, word, side, shares, options):
    options = {"key": uuid.uuid4().hex} | options
    return trading.trade(user=user, word=find_word(str(word)), side=side, shares=shares, **options)
