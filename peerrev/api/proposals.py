"""Trends, and proposing words."""

from rest_framework import serializers as fields
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import rate_limits
from market.proposals import models, previews, proposing, trends
from market.proposals.candidates import split_forms
from papers.scopes import UnknownSubject
from peerrev.api.endpoint import Endpoint, OwnEndpoint, PageQuery, Serializer, describe, list_of, newest_first
from peerrev.api.fields import PriceField, rate_field

_PLURAL = "Add the plurals that authors use to `forms`, as the site’s own page does."


class Trend(Serializer):
    word = fields.CharField(source="trend.name")
    forms = fields.ListField(source="trend.other_forms", child=fields.CharField())
    usage_now = rate_field(source="trend.usage_now", help_text="In every 1,000 new papers.")
    usage_before = rate_field(source="trend.usage_before")
    clear = fields.BooleanField(source="trend.is_clear", help_text="Unlikely to be chance.")
    proposed = fields.BooleanField(source="is_proposed")


class TrendQuery(Serializer):
    field = fields.CharField(default="", help_text="Such as `grp_physics`. Usage is then among its papers.")

    def validate_field(self, text: str) -> str:
        try:
            return trends.read_field(text)
        except UnknownSubject as error:
            raise fields.ValidationError(str(error)) from error


class Trends(Endpoint):
    @describe("List trends", list_of(Trend), query=TrendQuery)
    def get(self, request: Request) -> Response:
        """Words and terms that are rising and not yet listed."""
        report = trends.report_for(self.query(TrendQuery)["field"])
        return self.results(Trend, trends.rows_of(report) if report else [])


class NewProposal(Serializer):
    word = fields.CharField(source="name", max_length=200)
    forms = fields.ListField(source="other_forms", child=fields.CharField(), default=list, max_length=20)


class AskedProposal(NewProposal):
    plural = fields.BooleanField(default=False, help_text=_PLURAL)


class Proposal(NewProposal):
    id = fields.IntegerField()
    state = fields.ChoiceField(models.Proposal.State.values)
    reason = fields.CharField(help_text="The moderator's.")
    created_at = fields.DateTimeField()
    decided_at = fields.DateTimeField(allow_null=True)


class Proposals(OwnEndpoint):
    limits = {"POST": rate_limits.PROPOSALS}

    @describe("List your proposals", list_of(Proposal), query=PageQuery)
    def get(self, request: Request) -> Response:
        return self.results(Proposal, *newest_first(proposing.proposals_of(self.user), self.query(PageQuery)))

    @describe("Propose a word", Proposal, status=201, body=AskedProposal)
    def post(self, request: Request) -> Response:
        asked = self.body(AskedProposal)
        if asked.pop("plural"):
            asked["other_forms"] = previews.with_plurals(**asked)
        return Response(Proposal(proposing.propose(user=self.user, **asked)).data, status=201)


class OneProposal(OwnEndpoint):
    @describe("Withdraw a proposal", None, status=204)
    def delete(self, request: Request, id: int) -> Response:
        proposing.withdraw(user=self.user, proposal_id=id)
        return Response(status=204)


class PreviewQuery(Serializer):
    word = fields.CharField(max_length=200)
    forms = fields.CharField(default="", max_length=600, help_text="With commas between them.")
    plural = fields.BooleanField(default=False, help_text=_PLURAL)


class Preview(Serializer):
    opening_price = PriceField(source="valuation.opening_price")
    papers_by_form = fields.DictField(child=fields.IntegerField())
    suggested_forms = fields.SerializerMethodField()
    examples = fields.SerializerMethodField(help_text="Ids of papers that use it.")
    obstacle = fields.CharField(allow_null=True, help_text="Why it could not be listed now.")

    def get_suggested_forms(self, preview: previews.Preview) -> list[str]:
        return [suggestion.form for suggestion in preview.suggestions]

    def get_examples(self, preview: previews.Preview) -> list[str]:
        return [example.paper.arxiv_id for example in preview.examples]


class ProposalPreview(OwnEndpoint):
    limits = {"GET": rate_limits.PROPOSALS}

    @describe("Preview a proposal", Preview, query=PreviewQuery)
    def get(self, request: Request) -> Response:
        asked = self.query(PreviewQuery)
        name, forms = asked["word"], split_forms(asked["forms"])
        if asked["plural"]:
            forms = previews.with_plurals(name=name, other_forms=forms)
        return Response(Preview(previews.preview(name=name, other_forms=forms)).data)
