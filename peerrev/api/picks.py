"""A reader's picks, ratings and interests."""

from dataclasses import dataclass

from django.db import transaction
from django.http import Http404
from rest_framework import serializers as fields
from rest_framework.request import Request
from rest_framework.response import Response

from papers.listings import Card, papers_by_key
from papers.lookup import paper_or_404
from papers.models import visible
from papers.picks import interests, models, ratings, results
from papers.picks.ahead import latest_listing
from papers.picks.rankings import explained_page
from peerrev.api.endpoint import (
    MOST_A_PAGE,
    OwnEndpoint,
    PageQuery,
    Serializer,
    describe,
    list_of,
    newest_first,
)
from peerrev.api.papers import Paper

State = models.Interest.State


@dataclass(frozen=True)
class PickedCard(Card):
    because: results.Because
    is_pick: bool


class Because(Serializer):
    interest = fields.CharField(help_text="The name of the interest that it fits best.")
    interest_id = fields.IntegerField()
    like_title = fields.CharField(help_text="Of the paper of yours that it is most like. May be empty.")
    like_arxiv_id = fields.CharField(help_text="Empty unless the site has that paper.")
    words = fields.ListField(child=fields.CharField(), help_text="As this paper spells them.")


class PickedPaper(Paper):
    because = Because()
    pick = fields.BooleanField(source="is_pick", help_text="Good enough, and neither saved nor rated Less.")


class PicksQuery(PageQuery):
    day = fields.DateField(required=False, help_text="By default, the latest listing.")
    limit = fields.IntegerField(default=results.SHOWN, min_value=1, max_value=MOST_A_PAGE)


class Picks(OwnEndpoint):
    @describe("List your picks", list_of(PickedPaper), query=PicksQuery)
    def get(self, request: Request) -> Response:
        """A listing's new papers, best first, read or not, without those that you mute.

        It reflects your last import, save or rating. With nothing to learn from, it is empty.
        """
        asked = self.query(PicksQuery)
        day, start = asked.get("day") or latest_listing(), asked.get("cursor", 0)
        if day is None:
            return self.results(PickedPaper, [])
        page = explained_page(self.user, day, start=start, count=asked["limit"])
        papers = papers_by_key([each.key for each in page.papers])
        cards = [
            PickedCard(**vars(Card.of(papers[each.key])), because=each.because, is_pick=each.key in page.good)
            for each in page.papers
        ]
        return self.results(PickedPaper, cards, page.next)


class NewRating(Serializer):
    rating = fields.ChoiceField([1, -1], help_text="1 for more like this, -1 for less.")


class Rating(Serializer):
    paper = fields.CharField(source="paper.arxiv_id")
    rating = fields.IntegerField(source="value")
    rated_at = fields.DateTimeField()


class Ratings(OwnEndpoint):
    @describe("List your ratings", list_of(Rating), query=PageQuery)
    def get(self, request: Request) -> Response:
        rated = visible(self.user.ratings.select_related("paper"))
        return self.results(Rating, *newest_first(rated, self.query(PageQuery)))


class OneRating(OwnEndpoint):
    @describe("Rate a paper", Rating, body=NewRating)
    def put(self, request: Request, id: str) -> Response:
        rated = ratings.rate(user=self.user, paper=paper_or_404(id), **self.body(NewRating))
        return Response(Rating(rated).data)

    @describe("Undo a rating", None, status=204)
    def delete(self, request: Request, id: str) -> Response:
        ratings.unrate(user=self.user, paper=paper_or_404(id))
        return Response(status=204)


class Interest(Serializer):
    id = fields.IntegerField()
    name = fields.CharField()
    words = fields.ListField(child=fields.CharField())
    description = fields.CharField(help_text="What you typed, if you added it yourself.")
    papers = fields.SerializerMethodField(help_text="How many of your papers it has.")
    paused = fields.SerializerMethodField()

    def get_papers(self, interest: models.Interest) -> int:
        return len(interest.members)

    def get_paused(self, interest: models.Interest) -> bool:
        return interest.state == State.PAUSED


class NewInterest(Serializer):
    description = fields.CharField(help_text="A few words, or an abstract.")


class InterestChange(Serializer):
    name = fields.CharField(required=False, allow_blank=True, help_text="Empty, to go by its words again.")
    paused = fields.BooleanField(required=False)


class Interests(OwnEndpoint):
    @describe("List your interests", list_of(Interest))
    def get(self, request: Request) -> Response:
        every = interests.interests_of(self.user)
        return self.results(Interest, [interest for interest in every if interest.state != State.REMOVED])

    @describe("Add an interest", Interest, status=201, body=NewInterest)
    def post(self, request: Request) -> Response:
        added = interests.add_interest(user=self.user, **self.body(NewInterest))
        return Response(Interest(added).data, status=201)


class OneInterest(OwnEndpoint):
    @describe("Rename or pause an interest", Interest, body=InterestChange)
    def patch(self, request: Request, id: int) -> Response:
        interest, asked = self._find(id), self.body(InterestChange)
        with transaction.atomic():
            if "name" in asked:
                interests.rename_interest(interest=interest, name=asked["name"])
            if "paused" in asked:
                interests.set_state(
                    interest=interest, state=State.PAUSED if asked["paused"] else State.ACTIVE
                )
        return Response(Interest(interest).data)

    @describe("Remove an interest", None, status=204)
    def delete(self, request: Request, id: int) -> Response:
        """Its papers stay in your library, and no longer bring picks."""
        interests.set_state(interest=self._find(id), state=State.REMOVED)
        return Response(status=204)

    def _find(self, id: int) -> models.Interest:
        interest = self.user.interests.exclude(state=State.REMOVED).filter(id=id).first()
        if interest is None:
            raise Http404("You have no such interest.")
        return interest
