import secrets
from typing import Any, TypeVar

from django.conf import settings
from django.db import models
from django.db.models.expressions import RawSQL

from papers.addresses import paper_address
from papers.records import DaySource, Kind

Rows = TypeVar("Rows", bound=models.QuerySet[Any, Any])

# For `NOT IN`. The few hidden keys come from an index of their own, which spares a join with the papers.
HIDDEN_KEYS = "SELECT id FROM papers_paper WHERE is_hidden"
OTHER_TOPICS = "other topics"  # among the topics' versions: those that have none of their own


def visible(rows: Rows, *, paper: str = "paper") -> Rows:
    """Leave out hidden papers, or the rows that point at one. Every public read goes through this."""
    return rows.exclude(**{"id__in" if rows.model is Paper else f"{paper}__in": RawSQL(HIDDEN_KEYS, [])})


def new_cache_version() -> int:
    # Random, not counted, so that a restored or rolled-back database never repeats an old version.
    return secrets.randbits(62)


new_stamp = new_cache_version  # its name in release 1, and so in the first migration


def new_topic_versions() -> dict[str, int]:
    return {OTHER_TOPICS: new_cache_version()}


class Edition(models.Model):
    """The site's one row about itself."""

    cache_version = models.BigIntegerField(default=new_cache_version)  # changes whenever anything expires
    topic_versions = models.JSONField(default=new_topic_versions)  # see papers.edition.Topic
    live_since = models.DateTimeField(null=True)  # when it first fetched papers from arXiv
    updated_at = models.DateTimeField(null=True)  # when papers last arrived

    def __str__(self) -> str:
        return "The edition"

    @property
    def stamp(self) -> int:
        """The cache version, by its name in release 1."""
        return self.cache_version


class Listing(models.Model):
    """One day of arXiv."""

    class State(models.TextChoices):
        PARTIAL = "partial"  # some papers to read, from a source that does not cover the day
        INCOMPLETE = "incomplete"  # announced, and still being fetched
        COMPLETE = "complete"  # the only state that settles
        ABSENT = "absent"  # known not to exist, as after a holiday
        VOID = "void"  # given up on; it never settles

    day = models.DateField(primary_key=True)
    state = models.CharField(max_length=10, choices=State, default=State.PARTIAL)
    revision = models.PositiveIntegerField(default=0)  # rises when it gains or loses a new paper

    class Meta:
        indexes = [models.Index(fields=["state", "day"], name="listing_by_state")]

    def __str__(self) -> str:
        return self.day.isoformat()


class PaperQuerySet(models.QuerySet["Paper"]):
    def visible(self) -> "PaperQuerySet":
        return visible(self)

    def hidden(self) -> "PaperQuerySet":
        """For what must count them, or take them out of something already made."""
        return self.filter(is_hidden=True)

    def countable(self) -> "PaperQuerySet":
        """Papers whose listing day is known, hidden or not: moderation must not move prices."""
        return self.filter(day_source__gt=DaySource.ESTIMATE)


class Paper(models.Model):
    id = models.BigAutoField(primary_key=True)  # ArxivId.key, so that the key is also the page order
    arxiv_id = models.CharField("arXiv id", max_length=24)

    # As the authors typed them
    title = models.TextField()
    abstract = models.TextField()
    authors_raw = models.JSONField()  # arXiv's one string, or a list where the source had split it

    # Typeset
    title_html = models.TextField()
    title_text = models.TextField("title")
    abstract_html = models.TextField()
    abstract_text = models.TextField("abstract")
    authors = models.JSONField()
    typesetter_version = models.PositiveSmallIntegerField()
    search_text = models.TextField(default="", editable=False)  # see papers.search.documents

    categories = models.JSONField()  # canonical; the first is the primary one
    day = models.DateField("listing day", null=True)  # when it was new; unknown if only met as a replacement
    day_source = models.PositiveSmallIntegerField(null=True)  # a DaySource

    version = models.PositiveSmallIntegerField(default=1)
    versions = models.JSONField(default=list)  # [{"number": 1, "submitted": "<ISO time>"}], where known
    comments = models.TextField(default="")
    doi = models.TextField(default="")
    journal_ref = models.TextField(default="")
    is_withdrawn = models.BooleanField("withdrawn", default=False)
    is_hidden = models.BooleanField("hidden", default=False)

    objects = PaperQuerySet.as_manager()
    is_stand_in = False  # for one that the site does not hold; never saved

    class Meta:
        indexes = [
            models.Index(fields=["day", "day_source"], name="paper_by_day"),
            models.Index(fields=["id"], condition=models.Q(is_hidden=True), name="paper_hidden"),
            models.Index(fields=["typesetter_version"], name="paper_by_typesetter"),
        ]

    def __str__(self) -> str:
        return self.arxiv_id

    def get_absolute_url(self) -> str:
        return paper_address(self.arxiv_id)

    @property
    def primary_category(self) -> str:
        return str(self.categories[0])

    @property
    def arxiv_url(self) -> str | None:
        return self._at_arxiv("abs")

    @property
    def pdf_url(self) -> str | None:
        return self._at_arxiv("pdf")

    @property
    def html_url(self) -> str | None:
        return self._at_arxiv("html")

    def _at_arxiv(self, kind: str) -> str | None:
        """The sample edition's own papers are invented, so they have no address there."""
        return (
            None if settings.SAMPLE and not self.is_stand_in else f"https://arxiv.org/{kind}/{self.arxiv_id}"
        )


class EntryQuerySet(models.QuerySet["Entry"]):
    def visible(self) -> "EntryQuerySet":
        return visible(self)


class Entry(models.Model):
    """A paper's place in one category's listing on one day."""

    day = models.DateField()
    category = models.CharField(max_length=40)
    paper = models.ForeignKey(Paper, models.CASCADE, related_name="entries")
    kind = models.PositiveSmallIntegerField(choices=[(kind.value, kind.name.lower()) for kind in Kind])

    objects = EntryQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "entries"
        constraints = [models.UniqueConstraint(fields=["category", "day", "paper"], name="entry_once")]
        indexes = [models.Index(fields=["day", "paper", "category", "kind"], name="entry_in_page_order")]

    def __str__(self) -> str:
        return f"{self.category} on {self.day}"
