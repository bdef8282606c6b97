"""A reader's watches, papers, library and choices."""

from datetime import date
from typing import Any

from django.db import transaction
from django.db.models import Max
from django.http import Http404
from rest_framework import serializers as fields
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import rate_limits
from accounts.standing import why_barred_from_trading
from market import privacy
from papers.library import queries, saving
from papers.library.models import LONGEST_NOTE, SavedPaper
from papers.listings import Card
from papers.lookup import paper_or_404
from papers.models import Entry
from papers.reading import marks, models, watches
from peerrev.api.endpoint import OwnEndpoint, PageQuery, Serializer, describe, list_of, newest_first
from peerrev.api.fields import AnyCaseChoice, ScopeField
from peerrev.api.papers import Paper
from peerrev.desk.digest import subscriptions
from peerrev.desk.home.queries import papers_for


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


class WatchedDay(Serializer):
    day = fields.DateField()
    groups = WatchedGroup(many=True)
    muted = fields.IntegerField(help_text="How many papers your mutes left out.")


class DayQuery(Serializer):
    cursor = fields.DateField(required=False, help_text="Start at this day, or the last before it.")


class YourPapers(OwnEndpoint):
    @describe("List your papers", list_of(WatchedDay), query=DayQuery)
    def get(self, request: Request) -> Response:
        """One listing a page, newest first, grouped by watch and with each paper once."""
        start = self.query(DayQuery).get("cursor", date.max)
        day = Entry.objects.filter(day__lte=start).aggregate(day=Max("day"))["day"]
        if day is None:
            return self.results(WatchedDay, [])
        earlier = Entry.objects.filter(day__lt=day).aggregate(day=Max("day"))["day"]
        return self.results(WatchedDay, papers_for(self.user, first=day), earlier)


class ReadMark(OwnEndpoint):
    @describe("Mark a day read", None, status=204)
    def put(self, request: Request, day: date) -> Response:
        with transaction.atomic():
            keys = [card.paper.id for found in papers_for(self.user, first=day) for card in found.cards]
            marks.mark_unread(user=self.user, day=day)  # so that repeating this keeps one mark
            marks.mark_read(user=self.user, papers={day: keys})
        return Response(status=204)

    @describe("Mark a day unread", None, status=204)
    def delete(self, request: Request, day: date) -> Response:
        marks.mark_unread(user=self.user, day=day)
        return Response(status=204)


class Saved(Serializer):
    paper = Paper(source="card")
    note = fields.CharField(source="saved.note")
    saved_at = fields.DateTimeField(source="saved.saved_at")

    def to_representation(self, instance: SavedPaper) -> dict[str, Any]:
        return super().to_representation({"saved": instance, "card": Card.of(instance.paper)})


class Note(Serializer):
    note = fields.CharField(required=False, allow_blank=True, max_length=LONGEST_NOTE)


class LibraryQuery(PageQuery):
    q = fields.CharField(default="", help_text="Searches your notes too.")


class Library(OwnEndpoint):
    @describe("List your library", list_of(Saved), query=LibraryQuery)
    def get(self, request: Request) -> Response:
        asked = self.query(LibraryQuery)
        return self.results(Saved, *newest_first(queries.library_of(self.user, query=asked["q"]), asked))


class OneSaved(OwnEndpoint):
    @describe("Save a paper", Saved, body=Note)
    def put(self, request: Request, id: str) -> Response:
        """Without `note`, any note that is there stays."""
        saved = saving.save_paper(user=self.user, paper=paper_or_404(id), **self.body(Note))
        return Response(Saved(saved).data)

    @describe("Remove a paper and its note", None, status=204)
    def delete(self, request: Request, id: str) -> Response:
        saving.unsave_paper(user=self.user, paper=paper_or_404(id), with_note=True)
        return Response(status=204)


class Choices(Serializer):
    public = fields.BooleanField(required=False, help_text="Ranked, with a profile, and named beside trades.")
    digest = AnyCaseChoice(subscriptions.Frequency.values, required=False)
    cross_lists = fields.BooleanField(required=False)
    replacements = fields.BooleanField(required=False)
    mutes = fields.ListField(child=fields.CharField(), required=False, max_length=watches.MOST_MUTES)


class Account(Choices):
    handle = fields.CharField()
    cannot_trade_because = fields.CharField(allow_null=True)


class Me(OwnEndpoint):
    @describe("Get your account", Account)
    def get(self, request: Request) -> Response:
        account = self._choices() | {
            "handle": self.user.username,
            "cannot_trade_because": why_barred_from_trading(self.user),
        }
        return Response(Account(account).data)

    @describe("Change your choices", Account, body=Choices)
    def patch(self, request: Request) -> Response:
        before = self._choices()
        chosen = before | self.body(Choices)
        goes_public = chosen["public"] and not before["public"]
        if goes_public and (wait := rate_limits.seconds_to_wait(rate_limits.GOING_PUBLIC, request)):
            self.throttled(request, wait)
        with transaction.atomic():
            public, digest = chosen.pop("public"), chosen.pop("digest")
            watches.set_filters(user=self.user, **chosen)
            if digest != before["digest"]:
                subscriptions.set_frequency(user=self.user, frequency=digest)
            privacy.set_public(user=self.user, public=public)
        return self.get(request)

    def _choices(self) -> dict[str, Any]:
        filters = watches.filters_of(self.user)
        return {
            "public": privacy.is_public(self.user),
            "digest": subscriptions.frequency_of(self.user),
            "cross_lists": filters.cross_lists,
            "replacements": filters.replacements,
            "mutes": filters.mutes,
        }
