from datetime import date
from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from papers.arxiv.models import FailedFetch
from papers.models import Listing, Paper
from papers.search import index, parse_query
from peerrev.moderation.actions import papers
from peerrev.moderation.admin.actions import Action
from peerrev.moderation.admin.pages import Pages
from peerrev.moderation.admin.reports import reports_about
from peerrev.moderation.admin.site import desk


@admin.register(Paper, site=desk)
class PaperPages(Pages[Paper]):
    heading = "Papers"
    search_label = "arXiv id, words or author"
    views = {"all": Q(), "hidden": Q(is_hidden=True)}
    row_actions = [
        Action(
            "hide",
            "Hide",
            papers.hide,
            "It leaves every page, feed, digest and library until it is restored. "
            "Prices and royalties count it as before.",
            "The paper is hidden.",
            applies=lambda paper: not paper.is_hidden,
        ),
        Action(
            "restore",
            "Restore",
            papers.restore,
            "It returns to wherever it was, libraries and their notes included.",
            "The paper is back.",
            applies=lambda paper: paper.is_hidden,
        ),
    ]

    def search(self, request: HttpRequest, rows: QuerySet[Paper], text: str) -> QuerySet[Paper]:
        """As the site's search, but it finds hidden papers too."""
        query = parse_query(text)
        if query.arxiv_id:
            return rows.filter(id=query.arxiv_id.key)
        return rows.filter(id__in=index.all_keys(query.condition))

    def row_context(self, request: HttpRequest, row: Paper) -> dict[str, Any]:
        return {"reports": reports_about(request, row)}


@admin.register(Listing, site=desk)
class ListingPages(Pages[Listing]):
    heading = "Listings"
    views = {"all": Q(), "incomplete": Q(state=Listing.State.INCOMPLETE), "void": Q(state=Listing.State.VOID)}
    row_actions = [
        Action(
            "void",
            "Void",
            papers.void_listing,
            "The site stops waiting for this listing, so the market can open without it. It never settles: "
            "it moves no price and pays no royalty, even if it arrives later. Its papers can still be read.",
            "The listing is void.",
            applies=lambda listing: listing.state in (Listing.State.PARTIAL, Listing.State.INCOMPLETE),
            is_final=True,
        )
    ]

    def find(self, request: HttpRequest, key: date) -> Listing:
        """The market may be waiting for a day of which nothing has come."""
        return super().find(request, key) or Listing(day=key)

    def row_context(self, request: HttpRequest, row: Listing) -> dict[str, Any]:
        return {"new_papers": Paper.objects.countable().filter(day=row.day).count()}


@admin.register(FailedFetch, site=desk)
class FailedFetchPages(Pages[FailedFetch]):
    heading = "Failed fetches"
    has_row_pages = False
