"""Categories, listings, papers and search."""

from datetime import date

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers as fields
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import rate_limits
from papers import search, taxonomy
from papers.library.bibtex.entries import bibliography
from papers.listings import (
    NEW_AND_CROSS_LISTED,
    PAGE_SIZE,
    Card,
    Cursor,
    InvalidCursor,
    day_summaries,
    listing_page,
)
from papers.lookup import paper_or_404
from papers.models import Listing
from papers.records import Kind
from papers.search.instead import Instead, Reason, instead_of
from papers.search.related import related_papers
from peerrev.api.endpoint import MOST_A_PAGE, Endpoint, PageQuery, Serializer, describe, list_of
from peerrev.api.fields import AnyCaseChoice, ScopeField

KINDS = {kind.name.lower(): kind for kind in Kind}


class Category(Serializer):
    code = fields.CharField()
    name = fields.CharField()
    full_name = fields.CharField()
    field = fields.CharField(help_text="The code of its field.")
    categories = fields.SerializerMethodField(help_text="What its listing covers.")

    def get_categories(self, subject: taxonomy.Subject) -> list[str]:
        return sorted(subject.categories)


class Categories(Endpoint):
    @describe("List categories", list_of(Category))
    def get(self, request: Request) -> Response:
        """arXiv's categories, then its archives and its fields."""
        subjects = {**taxonomy.CATEGORIES, **taxonomy.ARCHIVES, **taxonomy.FIELDS}
        return self.results(Category, subjects.values())


class ListingDay(Serializer):
    day = fields.DateField()
    state = fields.ChoiceField(Listing.State.values, help_text="Only a complete listing settles.")
    new = fields.IntegerField()
    cross_listed = fields.IntegerField()
    replaced = fields.IntegerField()


class ListingQuery(Serializer):
    category = ScopeField(required=False)
    limit = fields.IntegerField(default=20, min_value=1, max_value=60)
    cursor = fields.DateField(required=False, help_text="From `next`.")


class Listings(Endpoint):
    @describe("List listings", list_of(ListingDay), query=ListingQuery)
    def get(self, request: Request) -> Response:
        """Listing days, newest first, with their counts."""
        asked = self.query(ListingQuery)
        listings = Listing.objects.filter(day__lte=asked.get("cursor", date.max)).order_by("-day")
        days = list(listings.values_list("day", flat=True)[: asked["limit"] + 1])
        following = days.pop() if len(days) > asked["limit"] else None
        return self.results(ListingDay, day_summaries(asked["category"], days).values(), following)


class PaperVersion(Serializer):
    number = fields.IntegerField()
    submitted = fields.DateTimeField()


class Paper(Serializer):
    id = fields.CharField(source="paper.arxiv_id")
    title = fields.CharField(source="paper.title", help_text="As typed, TeX included.")
    title_html = fields.CharField(source="paper.title_html")
    title_text = fields.CharField(source="paper.title_text")
    authors = fields.ListField(source="paper.authors", child=fields.CharField())
    abstract = fields.CharField(source="paper.abstract", help_text="As typed, TeX included.")
    abstract_html = fields.CharField(source="paper.abstract_html", help_text="With MathML.")
    abstract_text = fields.CharField(source="paper.abstract_text")
    categories = fields.ListField(source="paper.categories", child=fields.CharField())
    day = fields.DateField(allow_null=True, help_text="In a listing, its day; else when the paper was new.")
    kind = fields.SerializerMethodField(help_text="`new`, `cross_list` or `replacement`.")
    version = fields.IntegerField(source="paper.version")
    versions = PaperVersion(source="paper.versions", many=True)
    comments = fields.CharField(source="paper.comments")
    doi = fields.CharField(source="paper.doi")
    journal_ref = fields.CharField(source="paper.journal_ref")
    withdrawn = fields.BooleanField(source="paper.is_withdrawn")
    arxiv_url = fields.URLField(source="paper.arxiv_url", allow_null=True)
    pdf_url = fields.URLField(source="paper.pdf_url", allow_null=True)

    def get_kind(self, card: Card) -> str:
        return card.kind.name.lower()


class PaperQuery(PageQuery):
    category = ScopeField(required=False)
    day = fields.DateField(required=False)
    q = fields.CharField(required=False, help_text="A search, as on the search page.")
    kind = AnyCaseChoice(list(KINDS), required=False, help_text="By default, new papers and cross-lists.")
    limit = fields.IntegerField(default=PAGE_SIZE, min_value=1, max_value=MOST_A_PAGE)
    cursor = fields.CharField(required=False, help_text="From `next`.")  # type: ignore[assignment]

    def validate_cursor(self, text: str) -> Cursor:
        try:
            return Cursor.parse(text)
        except InvalidCursor as error:
            raise fields.ValidationError(str(error)) from error


class Papers(Endpoint):
    @property
    def limits(self) -> dict[str, rate_limits.Limit]:  # type: ignore[override]
        return {"GET": rate_limits.SEARCH} if self.request.query_params.get("q") else {}

    @describe("List papers", list_of(Paper), query=PaperQuery)
    def get(self, request: Request) -> Response:
        """In the order of the listing pages: newest day first, then highest id."""
        asked = self.query(PaperQuery)
        if "q" in asked:
            search.parse_query(asked["q"])  # says what is wrong, where matching would find nothing
        page = listing_page(
            asked["category"],
            day=asked.get("day"),
            after=asked.get("cursor"),
            kinds=[KINDS[asked["kind"]]] if "kind" in asked else NEW_AND_CROSS_LISTED,
            among=search.papers_matching(asked["q"]) if "q" in asked else None,
            size=asked["limit"],
        )
        return self.results(Paper, page.cards, page.next)


class OnePaper(Endpoint):
    @describe("Get a paper", Paper)
    def get(self, request: Request, id: str) -> Response:
        """By any spelling of its id."""
        return Response(Paper(Card.of(paper_or_404(id))).data)


class Citation(Serializer):
    bibtex = fields.CharField()


class Bibtex(Endpoint):
    @describe("Cite a paper", Citation)
    def get(self, request: Request, id: str) -> Response:
        return Response({"bibtex": bibliography([(paper_or_404(id), "")])})


class Related(Endpoint):
    limits = {"GET": rate_limits.SEARCH}

    @describe("List related papers", list_of(Paper))
    def get(self, request: Request, id: str) -> Response:
        return self.results(Paper, map(Card.of, related_papers(paper_or_404(id))))


class SearchQuery(Serializer):
    q = fields.CharField(required=False, help_text='Such as `"black hole" -merger author:Lee cat:gr-qc`.')
    since = fields.DateField(required=False)
    until = fields.DateField(required=False)
    sort = AnyCaseChoice(["newest", "best"], required=False)
    limit = fields.IntegerField(default=PAGE_SIZE, min_value=1, max_value=MOST_A_PAGE)
    cursor = fields.CharField(source="after", required=False, help_text="From `next`.")


class SearchedInstead(Serializer):
    reason = fields.ChoiceField([reason.value for reason in Reason])
    q = fields.CharField(source="query.text", help_text="The search that was made. Empty for `nearest`.")
    results = fields.SerializerMethodField(help_text="Its first page.")

    @extend_schema_field(Paper(many=True))
    def get_results(self, instead: Instead) -> object:
        return Paper([Card.of(paper) for paper in instead.results.papers], many=True).data


class SearchResults(Serializer):
    results = Paper(many=True)
    next = fields.URLField(allow_null=True)
    instead = SearchedInstead(allow_null=True, help_text="If little matches: a corrected or relaxed search.")


class Search(Endpoint):
    limits = {"GET": rate_limits.SEARCH}

    @describe("Search", SearchResults, query=SearchQuery)
    def get(self, request: Request) -> Response:
        """`results` are the papers that match. For text as long as an abstract, they are the nearest."""
        asked = self.query(SearchQuery)
        wanted = search.read_search(asked)
        found = search.search_page(wanted, size=asked["limit"])
        instead = instead_of(wanted, found, size=asked["limit"])
        papers = instead.results.papers if instead and wanted.passage else found.papers
        response = self.results(Paper, map(Card.of, papers), found.next)
        response.data["instead"] = SearchedInstead(instead).data if instead else None
        return response
