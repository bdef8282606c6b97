"""The words on the market: creating them, finding them, and the matcher that knows them all."""

import csv
from collections.abc import Iterable
from datetime import date
from difflib import get_close_matches
from importlib.resources import files
from importlib.resources.abc import Traversable

from django.db import transaction

from market.matching import Matcher, normal_form
from market.models import Form, Word
from market.refusals import UnknownWord
from papers.caching import remember
from papers.edition import Topic, expire_pages

OPENING_WORDS = files("market") / "data/words.csv"


def slug_of(name: str) -> str:
    return normal_form(name).replace(" ", "-")


def create_word(
    *, name: str, other_forms: Iterable[str] = (), opening_price: int = 0, opened_after: date | None = None
) -> Word:
    word = Word.objects.create(
        name=name,
        slug=slug_of(name),
        price=opening_price,
        opening_price=opening_price,
        opened_after=opened_after,
    )
    texts = dict.fromkeys(normal_form(form) for form in (name, *other_forms))
    Form.objects.bulk_create(Form(text=text, word=word) for text in texts)
    return word


def read_words(table: Traversable) -> list[tuple[str, list[str]]]:
    """From a CSV file with the columns `word` and `forms`. Spaces part the forms, so a term's has hyphens."""
    with table.open("r", encoding="utf-8") as lines:
        return [(row["word"], row["forms"].split()) for row in csv.DictReader(lines)]


@transaction.atomic
def load_opening_words(*, table: Traversable = OPENING_WORDS) -> None:
    for name, other_forms in read_words(table):
        create_word(name=name, other_forms=other_forms)
    expire_pages(Topic.WORDS, Topic.MARKET)


def find_word(spelling: str) -> Word:
    """By any of its forms, in any letter case."""
    word = Word.objects.filter(forms__text=normal_form(spelling[:200])).first()
    if word is None:
        raise UnknownWord(f"“{spelling[:80]}” is not a word on the market.")
    return word


def nearest_word(form: str) -> Word | None:
    """For a misspelling."""
    close = get_close_matches(form, Form.objects.values_list("text", flat=True), n=1, cutoff=0.75)
    return find_word(close[0]) if close else None


def current_matcher() -> Matcher:
    """Finds the words on the market, and names them by slug."""
    return remember("matcher", _matcher, depends_on=[Topic.WORDS])


def _matcher() -> Matcher:
    return Matcher(
        dict(Form.objects.exclude(word__state=Word.State.DELISTED).values_list("text", "word__slug"))
    )
