"""A player's own books, the rankings and public profiles."""

from datetime import date

from rest_framework import serializers as fields
from rest_framework.request import Request
from rest_framework.response import Response

from market.models import Transfer, Worth
from market.players import paid_papers, statement
from market.players.earnings import gain_of
from market.players.portfolios import portfolio_of
from market.players.rankings import Period, ranking_for, standings_of
from market.views.lookup import profile_or_404
from peerrev.api.endpoint import (
    Endpoint,
    OwnEndpoint,
    PageQuery,
    Serializer,
    describe,
    in_order,
    list_of,
    newest_first,
)
from peerrev.api.fields import AnyCaseChoice, CreditsField, PriceField


class Holding(Serializer):
    word = fields.CharField(source="word.slug")
    shares = fields.IntegerField()
    price = PriceField(source="word.price")
    cost = CreditsField(help_text="Of the shares still held, before fees.")
    value = CreditsField(help_text="What selling them all would bring after the fee.")


class Gain(Serializer):
    price = CreditsField()
    royalties = CreditsField()
    fees = CreditsField(help_text="Those paid, and those that selling everything would cost.")
    corrections = CreditsField()
    calls = CreditsField(help_text="Winnings, less the stakes of the calls that are decided.")


class Portfolio(Serializer):
    cash = CreditsField(source="held.cash")
    worth = CreditsField(source="held.worth")
    staked = CreditsField(source="held.staked", help_text="On open calls. It is part of the worth.")
    latest_royalty = CreditsField(source="held.latest_royalty", help_text="What the latest listing paid.")
    latest_gain = CreditsField(
        source="held.latest_gain",
        allow_null=True,
        help_text="The whole change of worth with the latest listing.",
    )
    gain = Gain(help_text="Worth less the grant, in parts.")
    holdings = Holding(source="held.positions", many=True)


class OwnPortfolio(OwnEndpoint):
    @describe("Get your portfolio", Portfolio)
    def get(self, request: Request) -> Response:
        held = portfolio_of(self.user)
        return Response(Portfolio({"held": held, "gain": gain_of(self.user, held)}).data)


class PastWorth(Serializer):
    day = fields.DateField(source="settlement.day")
    worth = CreditsField()


class WorthHistory(OwnEndpoint):
    @describe("Get your worth over time", list_of(PastWorth), query=PageQuery)
    def get(self, request: Request) -> Response:
        """Just after each settlement, newest first."""
        worths = Worth.objects.filter(player=self.user.pk).select_related("settlement")
        return self.results(PastWorth, *newest_first(worths, self.query(PageQuery)))


class Royalty(Serializer):
    word = fields.CharField(source="word.slug")
    shares = fields.IntegerField()
    used_by = fields.IntegerField()
    amount = CreditsField()


class Payday(Serializer):
    day = fields.DateField()
    amount = CreditsField()
    reversed = fields.BooleanField(source="is_reversed")
    words = Royalty(source="royalties", many=True)


class Royalties(OwnEndpoint):
    @describe("List your royalties", list_of(Payday), query=PageQuery)
    def get(self, request: Request) -> Response:
        transfers, cursor = newest_first(paid_papers.royalty_transfers(self.user), self.query(PageQuery))
        return self.results(Payday, paid_papers.paydays(self.user, transfers), cursor)


class Payment(Serializer):
    paper = fields.CharField()
    words = fields.ListField(child=fields.CharField())
    amount = CreditsField()


class Payments(OwnEndpoint):
    @describe("List the papers that paid you on a day", list_of(Payment), query=PageQuery)
    def get(self, request: Request, day: date) -> Response:
        payday = paid_papers.payday_on(self.user, day)
        visible, _ = paid_papers.payments_on(day, payday.royalties if payday else [])
        payments, cursor = in_order(visible, self.query(PageQuery))
        rows = [
            {
                "paper": paper.arxiv_id,
                "words": [part.word.slug for part, _ in paid.parts],
                "amount": paid.amount,
            }
            for paper, paid in paid_papers.with_papers(payments)
        ]
        return self.results(Payment, rows, cursor)


class StatementLine(Serializer):
    id = fields.IntegerField(source="transfer.id")
    created_at = fields.DateTimeField(source="transfer.created_at")
    kind = fields.ChoiceField(Transfer.Kind.values, source="transfer.kind")
    description = fields.CharField()
    reason = fields.CharField(help_text="The moderator’s, for a reversal. Otherwise empty.")
    trade = fields.IntegerField(source="transfer.trade_id", allow_null=True)
    amount = CreditsField(source="transfer.amount")
    cash = CreditsField(help_text="After this line.")


class Statement(OwnEndpoint):
    @describe("Get your statement", list_of(StatementLine), query=PageQuery)
    def get(self, request: Request) -> Response:
        """Every movement of your credits, newest first."""
        transfers, cursor = newest_first(statement.transfers_of(self.user), self.query(PageQuery))
        return self.results(StatementLine, statement.lines_of(transfers), cursor)


class Standing(Serializer):
    rank = fields.IntegerField()
    player = fields.CharField(source="user.username")
    sample = fields.BooleanField(source="user.is_sample", help_text="Invented for the sample edition.")
    worth = CreditsField()
    percent = fields.DecimalField(max_digits=None, decimal_places=2, help_text="The return over the period.")


class RankingQuery(PageQuery):
    period = AnyCaseChoice(Period.values, default=Period.WEEK.value)


class Rankings(Endpoint):
    @describe("Get the rankings", list_of(Standing), query=RankingQuery)
    def get(self, request: Request) -> Response:
        asked = self.query(RankingQuery)
        ranking = ranking_for(Period(asked["period"]))
        positions, cursor = in_order(range(len(ranking.players)), asked)
        return self.results(Standing, ranking.standings(positions), cursor)


class Profile(Serializer):
    player = fields.CharField()
    worth = CreditsField(source="held.worth")
    holdings = Holding(source="held.positions", many=True)
    standings = fields.DictField(child=Standing(), help_text="By period.")


class Player(Endpoint):
    @describe("Get a public profile", Profile)
    def get(self, request: Request, handle: str) -> Response:
        player = profile_or_404(handle)
        profile = {
            "player": player.user.username,
            "held": portfolio_of(player.user),
            "standings": {ranking.period.value: standing for ranking, standing in standings_of(player.user)},
        }
        return Response(Profile(profile).data)
