import hashlib
from urllib.parse import quote

from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from papers.models import Paper

LONGEST_NOTE = 10_000
LONGEST_TAG = 100


def note_digest(note: str) -> str:
    return hashlib.sha256(note.encode()).hexdigest()[:16] if note else ""


class Library(models.Model):
    """Made by a reader's first change. Each change locks this row, so hers happen one at a time."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="library")
    revision = models.PositiveBigIntegerField(default=0)  # rises with every change

    class Meta:
        verbose_name_plural = "libraries"

    def __str__(self) -> str:
        return f"library of user {self.user_id}"


class Tag(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="library_tags", db_index=False)
    name = models.CharField(max_length=LONGEST_TAG)  # in lower case
    # In the address of its live BibTeX. Kept as it is, so that the address can be shown again.
    secret = models.CharField(max_length=64, null=True, blank=True, unique=True)

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["user", "name"], name="tag_once")]

    def __str__(self) -> str:
        return f"tag {self.pk} of user {self.user_id}"

    @property
    def live_path(self) -> str:
        return reverse("library-live-bibtex", args=[self.secret]) if self.secret else ""


class Import(models.Model):
    """A file or a text on its way into a library, and afterwards the means to undo that."""

    class State(models.TextChoices):
        RECEIVING = "receiving"  # its rows are being stored
        CHECKING = "checking"
        READY = "ready"  # the preview waits for her word
        ADDING = "adding"
        DONE = "done"
        UNDONE = "undone"

    user = models.ForeignKey(User, models.CASCADE, related_name="library_imports")
    name = models.CharField(max_length=200, default="")  # of the file
    format = models.CharField(max_length=40)
    state = models.CharField(max_length=10, choices=State, default=State.RECEIVING, db_index=True)
    keeps_tags = models.BooleanField(default=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"import {self.pk} of user {self.user_id}"

    def get_absolute_url(self) -> str:
        return reverse("library-import-detail", args=[self.pk])

    @property
    def is_under_way(self) -> bool:
        return self.state in (self.State.RECEIVING, self.State.CHECKING, self.State.ADDING)


class ImportRow(models.Model):
    """One entry of an import, and what becomes of it."""

    class Outcome(models.TextChoices):
        UNCHECKED = "unchecked"
        NEW = "new"
        UPDATE = "update"  # she has the paper, and the file fills it in or brings a note or tags
        SKIPPED = "skipped"

    source = models.ForeignKey(Import, models.CASCADE, related_name="rows")
    line = models.PositiveIntegerField()
    label = models.TextField()  # what to call it: its title, its id or how it starts
    outcome = models.CharField(max_length=10, choices=Outcome, default=Outcome.UNCHECKED)
    reason = models.TextField(default="")
    is_applied = models.BooleanField(default=False)
    data = models.JSONField(default=dict)

    def __str__(self) -> str:
        return f"line {self.line} of import {self.source_id}"


class LibraryItem(models.Model):
    """What a reader adds to anything in her library. Nobody else sees it."""

    user_id: int
    note = models.TextField(default="")
    note_words = models.TextField(default="")  # as search compares them, with a space on either side of each
    saved_at = models.DateTimeField(default=timezone.now)
    tags = models.ManyToManyField(Tag, related_name="%(class)s_set", related_query_name="%(class)s")
    citation_key = models.CharField(max_length=100, default="")  # if it is not the one made from the arXiv id
    # Undoing that import removes it. Cleared once she writes on it.
    imported_by = models.ForeignKey(Import, models.SET_NULL, null=True, related_name="+")

    class Meta:
        abstract = True

    @property
    def note_digest(self) -> str:
        return note_digest(self.note)

    @property
    def tag_names(self) -> list[str]:
        return [tag.name for tag in self.tags.all()]


class SavedPaper(LibraryItem):
    """One of the site's papers, in one reader's library."""

    user = models.ForeignKey(User, models.CASCADE, related_name="saved_papers", db_index=False)
    paper = models.ForeignKey(Paper, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "paper"], name="saved_once")]

    def __str__(self) -> str:
        return f"paper {self.paper_id} saved by user {self.user_id}"


class OwnEntry(LibraryItem):
    """A paper that the site does not hold, as a reader's file described it. It is in her library alone."""

    user = models.ForeignKey(User, models.CASCADE, related_name="own_entries")
    title = models.TextField(default="")  # plain text; empty while only an id is known
    title_html = models.TextField(default="")  # from the typesetter
    authors = models.JSONField(default=list)  # names, given name first
    abstract = models.TextField(default="")  # plain text
    year = models.PositiveSmallIntegerField(null=True)
    url = models.TextField(default="")  # http or https
    doi = models.TextField(default="")
    arxiv_id = models.CharField("arXiv id", max_length=24, default="")
    citation = models.JSONField(default=dict)  # what else BibTeX needs: type, journal, pages, split names

    search_text = models.TextField(default="")  # see papers.search.documents; with a space at either end
    # By these it is found to be the same as a paper that the site gets later.
    paper_key = models.BigIntegerField(null=True, db_index=True)  # ArxivId.key
    title_key = models.CharField(max_length=32, default="", db_index=True)
    look_up_at = models.DateTimeField(null=True, db_index=True)  # when to ask arXiv for what it lacks
    failed_lookups = models.PositiveSmallIntegerField(default=0)

    class Meta:
        verbose_name_plural = "own entries"

    def __str__(self) -> str:
        return f"entry {self.pk} of user {self.user_id}"

    def get_absolute_url(self) -> str:
        return reverse("library-entry", args=[self.pk])

    @property
    def label(self) -> str:
        return self.title or (f"arXiv:{self.arxiv_id}" if self.arxiv_id else f"doi:{self.doi}")

    @property
    def link(self) -> str:
        """Where to read it, if that is known."""
        if self.url:
            return self.url
        if self.arxiv_id:
            return f"https://arxiv.org/abs/{self.arxiv_id}"
        return f"https://doi.org/{quote(self.doi)}" if self.doi else ""

    @property
    def venue(self) -> str:
        names = ("journal", "booktitle", "school", "institution", "publisher")
        return str(next((self.citation[name] for name in names if name in self.citation), ""))


class FeedKey(models.Model):
    """The secret in the address of a reader's own feed.

    Unlike an API token it is kept as it is, so that it can be shown again: it only opens a list of
    public papers, which anyone who could read this table could work out from the watches beside it.
    """

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="feed_key")
    secret = models.CharField(max_length=64, unique=True)

    def __str__(self) -> str:
        return f"feed key of user {self.user_id}"
