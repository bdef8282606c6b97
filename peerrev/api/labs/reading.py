"""A lab's archive, its picks and its league."""

from rest_framework import serializers as fields
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import rate_limits
from market.players.rankings import Period
from papers.listings import Card
from peerrev.api.endpoint import PageQuery, Serializer, describe, in_order, list_of
from peerrev.api.fields import AnyCaseChoice
from peerrev.api.labs.endpoint import LabEndpoint
from peerrev.api.labs.suggestions import Suggestion, SuggestionsEndpoint
from peerrev.api.papers import Citation, Paper
from peerrev.labs import agenda
from peerrev.labs.archive import archive_bibtex, searched
from peerrev.labs.cards import league
from peerrev.labs.cards.picks import SHOWN, LabPicks


class ArchiveSearch(Serializer):
    q = fields.CharField(default="", help_text="Searches comments, presenters and suggesters too.")


class ArchiveQuery(PageQuery, ArchiveSearch):
    pass


class LabPick(Serializer):
    paper = Paper(source="card")
    like_title = fields.CharField(source="because.like_title", help_text="Of the suggestion most like it.")
    words = fields.ListField(source="because.words", child=fields.CharField())


class LabPicksQuery(Serializer):
    limit = fields.IntegerField(default=SHOWN, min_value=1, max_value=20)


class LeagueRow(Serializer):
    rank = fields.IntegerField(allow_null=True, help_text="Null, like `percent`, until she has a return.")
    player = fields.CharField(source="user.username")
    percent = fields.DecimalField(max_digits=None, decimal_places=2, allow_null=True)
    calls_right = fields.IntegerField(source="record.right")
    calls_wrong = fields.IntegerField(source="record.wrong")


class LeagueQuery(PageQuery):
    period = AnyCaseChoice([period.value for period in league.PERIODS], default=Period.WEEK.value)


class Archive(SuggestionsEndpoint):
    limits = {"GET": rate_limits.SEARCH}

    @describe("Search the archive of a lab", list_of(Suggestion), query=ArchiveQuery)
    def get(self, request: Request, lab_id: int) -> Response:
        """What it has discussed, latest first."""
        lab, asked = self.member(lab_id).lab, self.query(ArchiveQuery)
        return self.page(searched(agenda.archive_of(lab, self.user), asked["q"]), asked)


class Bibtex(LabEndpoint):
    limits = {"GET": rate_limits.DOWNLOADS}

    @describe("Export the archive of a lab", Citation, query=ArchiveSearch)
    def get(self, request: Request, lab_id: int) -> Response:
        lab = self.member(lab_id).lab
        return Response({"bibtex": archive_bibtex(lab, self.query(ArchiveSearch)["q"])})


class Picks(LabEndpoint):
    @describe("List the picks of a lab", list_of(LabPick), query=LabPicksQuery)
    def get(self, request: Request, lab_id: int) -> Response:
        """From the latest listing, best first, learnt from the lab's suggestions alone."""
        picks = LabPicks(self.member(lab_id).lab).top(self.query(LabPicksQuery)["limit"])
        return self.results(
            LabPick, ({"card": Card.of(pick.paper), "because": pick.because} for pick in picks)
        )


class League(LabEndpoint):
    @describe("Get the league of a lab", list_of(LeagueRow), query=LeagueQuery)
    def get(self, request: Request, lab_id: int) -> Response:
        """Only of members who have chosen to be in it."""
        lab, asked = self.member(lab_id).lab, self.query(LeagueQuery)
        rows = league.league_of(lab, Period(asked["period"])).rows
        return self.results(LeagueRow, *in_order(rows, asked))
