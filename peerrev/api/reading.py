"""A reader's watches, the papers that they bring, and marking those read."""

from datetime import date
from typing import Any

from django.db import transaction
from django.db.models import Max
from django.http import Http404
from rest_framework import serializers as fields
from rest_framework.request import Request
from rest_framework.response import Response

from papers.models import Entry
from papers.reading import marks, models, watches
from peerrev.api.endpoint import OwnEndpoint, Serializer, describe, list_of
from peerrev.api.fields import AnyCaseChoice, ScopeField
from peerrev.api.papers import Paper
from peerrev.home.mornings import Morning, Mornings


class Watch(Serializer):
    id = fields.IntegerField()
    kind = fields.ChoiceField(models.Watch.Kind.values)
    value = fields.CharField(help_text="A category's code, or a search.")
    name = fields.CharField()


class NewWatch(Serializer):
    category = ScopeField(required=False)
    search = fields.CharField(required=False)
    author = fields.CharField(required=False)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if bool(attrs["category"].subjects) + ("search" in attrs) + ("author" in attrs) != 1:
            raise fields.ValidationError("Give one of `category`, `search` and `author`.")
        return attrs


class Watches(OwnEndpoint):
    @describe("List your watches", list_of(Watch))
    def get(self, request: Request) -> Response:
        return self.results(Watch, watches.watches_of(self.user))

    @describe("Watch", list_of(Watch), status=201, body=NewWatch)
    def post(self, request: Request) -> Response:
        """Returns all your watches. Watching something twice changes nothing."""
        asked = self.body(NewWatch)
        if "search" in asked:
            watches.watch_search(user=self.user, query=asked["search"])
        elif "author" in asked:
            watches.watch_author(user=self.user, name=asked["author"])
        else:
            watches.watch_subjects(user=self.user, subjects=asked["category"].subjects)
        return Response(self.get(request).data, status=201)


class OneWatch(OwnEndpoint):
    @describe("Unwatch", None, status=204)
    def delete(self, request: Request, id: int) -> Response:
        watch = self.user.watches.filter(id=id).first()
        if watch is None:
            raise Http404("You have no such watch.")
        watches.unwatch(watch=watch)
        return Response(status=204)


class WatchedGroup(Serializer):
    watch = Watch()
    papers = Paper(source="cards", many=True)


class PickReason(Serializer):
    interest = fields.CharField()
    like_title = fields.CharField(help_text="Of the paper of yours that it is most like.")
    words = fields.ListField(child=fields.CharField())


class DayPick(Paper):
    because = PickReason(allow_null=True)


class WatchedDay(Serializer):
    day = fields.DateField()
    picks = DayPick(many=True, help_text="As they open the day's page. A watched one is in its group too.")
    groups = WatchedGroup(many=True)
    order = fields.SerializerMethodField(help_text="Each id once, as on the page: the picks, then the rest.")
    muted = fields.IntegerField(help_text="How many papers your mutes left out.")

    def get_order(self, morning: Morning) -> list[str]:
        return [card.paper.arxiv_id for card in (*morning.picks, *morning.rest)]


class DayQuery(Serializer):
    cursor = fields.DateField(required=False, help_text="Start at this day, or the last before it.")
    order = AnyCaseChoice(["best", "listing"], required=False, help_text="Else as you chose on the site.")


class YourPapers(OwnEndpoint):
    @describe("List your papers", list_of(WatchedDay), query=DayQuery)
    def get(self, request: Request) -> Response:
        """One listing a page, newest first: your picks, and your watches' papers with each in one group."""
        asked = self.query(DayQuery)
        start = asked.get("cursor", date.max)
        day = Entry.objects.filter(day__lte=start).aggregate(day=Max("day"))["day"]
        if day is None:
            return self.results(WatchedDay, [])
        earlier = Entry.objects.filter(day__lt=day).aggregate(day=Max("day"))["day"]
        best_first = asked["order"] == "best" if "order" in asked else None
        mornings = Mornings(self.user, day, day, best_first=best_first)
        return self.results(WatchedDay, mornings.load(whole_groups=True), earlier)


class ReadMark(OwnEndpoint):
    @describe("Mark a day read", None, status=204)
    def put(self, request: Request, day: date) -> Response:
        """Its picks too."""
        mornings = Mornings(self.user, day, day, best_first=False)
        keys = [card.paper.id for found in mornings.load() for card in (*found.picks, *found.rest)]
        with transaction.atomic():
            marks.mark_unread(user=self.user, day=day)  # so that repeating this keeps one mark
            marks.mark_read(user=self.user, papers={day: keys}, picks=mornings.picks)
        return Response(status=204)

    @describe("Mark a day unread", None, status=204)
    def delete(self, request: Request, day: date) -> Response:
        marks.mark_unread(user=self.user, day=day)
        return Response(status=204)
