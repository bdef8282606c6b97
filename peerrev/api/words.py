"""The market's state, and its words."""

from django.db.models import prefetch_related_objects
from rest_framework import serializers as fields
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import User
from market.hours import next_closing, why_closed
from market.models import Word as WordModel
from market.players import privacy
from market.settlements.settling import latest_settlement
from market.words import history, overview
from market.words.vocabulary import find_word
from papers import taxonomy
from papers.listings import Card
from peerrev.api.endpoint import Endpoint, PageQuery, Serializer, describe, in_order, list_of, newest_first
from peerrev.api.fields import AnyCaseChoice, PriceField, rate_field
from peerrev.api.papers import Paper


class MarketState(Serializer):
    open = fields.BooleanField()
    closed_because = fields.CharField(
        allow_null=True, help_text="`halted`, `not_started`, `overnight`, `overdue` or `settling`."
    )
    detail = fields.CharField(allow_null=True)
    opens_at = fields.DateTimeField(allow_null=True, help_text="An estimate, where there is one.")
    closes_at = fields.DateTimeField(allow_null=True)
    latest_listing = fields.DateField(allow_null=True, help_text="The last to have settled.")


class Market(Endpoint):
    @describe("Get the market state", MarketState)
    def get(self, request: Request) -> Response:
        latest = latest_settlement()
        closure = why_closed(latest)
        state = {
            "open": closure is None,
            "closed_because": closure and closure.code,
            "detail": closure and closure.reason,
            "opens_at": closure and closure.opens_at,
            "closes_at": None if closure else next_closing(),
            "latest_listing": latest and latest.day,
        }
        return Response(MarketState(state).data)


class Change(Serializer):
    over_1 = rate_field(allow_null=True)
    over_5 = rate_field(allow_null=True)
    over_20 = rate_field(allow_null=True)

    def to_representation(self, instance: list[object]) -> dict[str, object]:
        return super().to_representation(dict(zip(self.fields, instance, strict=True)))


class Word(Serializer):
    word = fields.CharField(source="word.slug", help_text="In lower case, with hyphens for spaces.")
    name = fields.CharField(source="word.name")
    forms = fields.ListField(source="word.forms.all", child=fields.CharField())
    state = fields.ChoiceField(WordModel.State.values, source="word.state")
    price = PriceField(source="word.price")
    usage = rate_field(help_text=f"In every 1,000 new papers of the last {overview.USAGE_SPAN} listings.")
    change = Change(source="changes", help_text="Of the price, in per cent, over so many listings.")
    holders = fields.IntegerField()


class WordQuery(PageQuery):
    q = fields.CharField(source="find", default="", max_length=200, help_text="Part of any form.")
    field = AnyCaseChoice(list(taxonomy.FIELDS), default="", help_text="Where the word is really used.")
    sort = AnyCaseChoice([f"{sign}{key}" for key in overview.SORTS for sign in ("", "-")], default="word")
    limit = fields.IntegerField(default=1000, min_value=1, max_value=1000)


class Words(Endpoint):
    @describe("List words", list_of(Word), query=WordQuery)
    def get(self, request: Request) -> Response:
        asked = self.query(WordQuery)
        found = overview.market_rows(find=asked["find"], field=asked["field"], sort=asked["sort"])
        rows, cursor = in_order(found, asked)
        prefetch_related_objects([row.word for row in rows], "forms")
        return self.results(Word, rows, cursor)


class OneWord(Endpoint):
    @describe("Get a word", Word)
    def get(self, request: Request, word: str) -> Response:
        """By any of its forms, in any letter case."""
        return Response(Word(overview.row_of(find_word(word))).data)


class WordSettlement(Serializer):
    day = fields.DateField(source="settlement.day")
    price_before = PriceField()
    price = PriceField()
    used_by = fields.IntegerField(help_text="The new papers that used the word.")
    new_papers = fields.IntegerField(source="settlement.new_papers")
    window_papers = fields.IntegerField(source="settlement.window_papers")


class WordHistory(Endpoint):
    @describe("Get the history of a word", list_of(WordSettlement), query=PageQuery)
    def get(self, request: Request, word: str) -> Response:
        """What each settlement did to it, newest first."""
        prices = find_word(word).prices.select_related("settlement")
        return self.results(WordSettlement, *newest_first(prices, self.query(PageQuery)))


class WordPapers(Endpoint):
    @describe("List the papers that paid for a word", list_of(Paper))
    def get(self, request: Request, word: str) -> Response:
        """The latest 50. Search finds the rest."""
        return self.results(Paper, map(Card.of, history.papers_that_paid(find_word(word), limit=50)))


class PublicTrade(Serializer):
    player = fields.SerializerMethodField(help_text="Null for someone who plays in private.")
    word = fields.CharField(source="trade.word.slug")
    side = fields.CharField(source="trade.side")
    shares = fields.IntegerField(source="trade.shares")
    average_price = PriceField(source="trade.quote.average_price")
    created_at = fields.DateTimeField(source="trade.created_at")

    def get_player(self, shown: privacy.PublicTrade) -> str | None:
        return shown.user.username if isinstance(shown.user, User) else None


class WordTrades(Endpoint):
    @describe("List the recent trades of a word", list_of(PublicTrade))
    def get(self, request: Request, word: str) -> Response:
        """The latest 50, by anyone."""
        return self.results(PublicTrade, privacy.latest_trades(find_word(word).trades.all(), limit=50))
