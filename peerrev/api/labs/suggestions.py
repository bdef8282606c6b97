"""The agenda: suggestions, votes, presenters and what was discussed."""

from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers as fields
from rest_framework.request import Request
from rest_framework.response import Response

from peerrev.api.endpoint import PageQuery, Serializer, describe, list_of
from peerrev.api.fields import AnyCaseChoice
from peerrev.api.labs.endpoint import LabEndpoint, by_place
from peerrev.labs import access, agenda, chairing, limits, models, suggesting

State = models.Suggestion.State
_IN_STATE = {State.OPEN: agenda.agenda_of, State.DISCUSSED: agenda.archive_of, State.LAPSED: agenda.lapsed_of}


class Suggestion(Serializer):
    id = fields.IntegerField()
    paper = fields.CharField(source="arxiv_id")
    title = fields.CharField(source="paper.title_text", help_text="Only the id, until the site knows more.")
    authors = fields.ListField(source="paper.authors", child=fields.CharField())
    held = fields.BooleanField(source="is_held", help_text="Whether `papers/<id>/` has it.")
    votes = fields.IntegerField(source="vote_count")
    voted = fields.BooleanField(source="has_voted", help_text="By you.")
    comments = fields.IntegerField(source="comment_count")
    state = fields.ChoiceField(State.values)
    suggested_by = fields.CharField(allow_null=True, help_text="Null once that account is deleted.")
    suggested_at = fields.DateTimeField()
    presenter = fields.CharField(allow_null=True)
    discussed_on = fields.DateField(allow_null=True)


class NewSuggestion(Serializer):
    paper = fields.CharField(max_length=500, help_text="An arXiv id or link, held by the site or not.")
    comment = fields.CharField(default="", allow_blank=True)


class SuggestionQuery(PageQuery):
    state = AnyCaseChoice(State.values, default=State.OPEN.value)


class AgendaOrder(Serializer):
    suggestions = fields.ListField(child=fields.IntegerField(), max_length=limits.MOST_ON_AGENDA)


class Presenting(Serializer):
    handle = fields.CharField(required=False, help_text="By default, you. Only an owner names someone else.")


class Discussion(Serializer):
    on = fields.DateField(required=False, help_text="By default, today by the lab's clock.")


class SuggestionsEndpoint(LabEndpoint):
    def page(self, rows: QuerySet[models.Suggestion], asked: dict[str, Any]) -> Response:
        found, cursor = by_place(rows, asked)
        return self.results(Suggestion, agenda.with_papers(found), cursor)

    def one(self, member: models.Membership, id: int, status: int = 200) -> Response:
        found = agenda.counted(member.lab, member.user).filter(pk=id).first()
        if found is None:
            raise access.NotFound("That suggestion is no longer in the lab.")
        return Response(Suggestion(found).data, status=status)


class Suggestions(SuggestionsEndpoint):
    @describe("List suggestions", list_of(Suggestion), query=SuggestionQuery)
    def get(self, request: Request, lab_id: int) -> Response:
        """By default the agenda, in its order: those that an owner has placed, then the rest by votes."""
        lab, asked = self.member(lab_id).lab, self.query(SuggestionQuery)
        return self.page(_IN_STATE[asked["state"]](lab, self.user), asked)

    @describe("Suggest a paper", Suggestion, status=201, body=NewSuggestion)
    def post(self, request: Request, lab_id: int) -> Response:
        """It counts as your vote, also if someone has suggested the paper already."""
        member = self.member(lab_id)
        suggestion, _ = suggesting.suggest(member=member, **self.body(NewSuggestion))
        return self.one(member, suggestion.pk, status=201)


class OneSuggestion(SuggestionsEndpoint):
    @describe("Get a suggestion", Suggestion)
    def get(self, request: Request, lab_id: int, suggestion_id: int) -> Response:
        return self.one(self.member(lab_id), suggestion_id)

    @describe("Withdraw a suggestion", None, status=204)
    def delete(self, request: Request, lab_id: int, suggestion_id: int) -> Response:
        """Your own, until others have taken it up. An owner deletes any, with its comments."""
        suggesting.withdraw(member=self.member(lab_id), suggestion_id=suggestion_id)
        return Response(status=204)


class Vote(SuggestionsEndpoint):
    @describe("Vote", Suggestion)
    def put(self, request: Request, lab_id: int, suggestion_id: int) -> Response:
        member = self.member(lab_id)
        suggesting.vote(member=member, suggestion_id=suggestion_id)
        return self.one(member, suggestion_id)

    @describe("Take back your vote", None, status=204)
    def delete(self, request: Request, lab_id: int, suggestion_id: int) -> Response:
        suggesting.take_back_vote(member=self.member(lab_id), suggestion_id=suggestion_id)
        return Response(status=204)


class Presenter(SuggestionsEndpoint):
    @describe("Offer to present", Suggestion, body=Presenting)
    def put(self, request: Request, lab_id: int, suggestion_id: int) -> Response:
        member = self.member(lab_id)
        handle = self.body(Presenting).get("handle", self.user.username)
        chairing.set_presenter(member=member, suggestion_id=suggestion_id, handle=handle)
        return self.one(member, suggestion_id)

    @describe("Step back from presenting", None, status=204)
    def delete(self, request: Request, lab_id: int, suggestion_id: int) -> Response:
        """An owner removes any presenter."""
        chairing.set_presenter(member=self.member(lab_id), suggestion_id=suggestion_id, handle=None)
        return Response(status=204)


class Discussed(SuggestionsEndpoint):
    @describe("Mark a paper discussed", Suggestion, body=Discussion)
    def put(self, request: Request, lab_id: int, suggestion_id: int) -> Response:
        """For owners and its presenter. It goes to the archive."""
        member = self.member(lab_id)
        chairing.mark_discussed(member=member, suggestion_id=suggestion_id, **self.body(Discussion))
        return self.one(member, suggestion_id)

    @describe("Put a paper back on the agenda", None, status=204)
    def delete(self, request: Request, lab_id: int, suggestion_id: int) -> Response:
        """For owners and its presenter."""
        chairing.put_back(member=self.member(lab_id), suggestion_id=suggestion_id)
        return Response(status=204)


class Order(LabEndpoint):
    @describe("Reorder the agenda", None, status=204, body=AgendaOrder)
    def put(self, request: Request, lab_id: int) -> Response:
        """For owners. These come first, and the rest follow by votes. With an empty list, all go by votes."""
        member = self.member(lab_id, as_owner=True)
        chairing.reorder(member=member, suggestion_ids=self.body(AgendaOrder)["suggestions"])
        return Response(status=204)
