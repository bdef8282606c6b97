"""What may be listed: a word and its forms as typed, checked without the database."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from market.matching import normal_form, runs_of
from market.proposals.filler import GRAMMAR
from market.proposals.refusals import InvalidForms, InvalidWord
from market.proposals.spellings import is_number_or_date, is_variant

MAX_LENGTH = 60
MAX_WORDS = 3
MAX_OTHER_FORMS = 7


@dataclass(frozen=True)
class Candidate:
    name: str  # as it will be shown
    other_forms: tuple[str, ...]

    @property
    def form(self) -> str:
        return normal_form(self.name)

    @property
    def forms(self) -> tuple[str, ...]:
        return (self.form, *self.other_forms)


def read_candidate(name: str, other_forms: Iterable[str] = ()) -> Candidate:
    name = _tidy(name)
    if fault := fault_in(name):
        raise InvalidWord(fault)
    form = normal_form(name)
    typed = [text for text in dict.fromkeys(map(_tidy, other_forms)) if text]
    if len(typed) > MAX_OTHER_FORMS + 1:  # one may be the name again
        raise _too_many_forms()
    others = {other for text in typed for other in _read_forms(text, of=form)} - {form}
    if len(others) > MAX_OTHER_FORMS:
        raise _too_many_forms()
    return Candidate(name, tuple(sorted(others)))


def split_forms(text: str) -> list[str]:
    return re.split(r"[,;/|\n]", text)


def fault_in(text: str) -> str | None:
    """Why a text cannot be a form."""
    runs, form = runs_of(text), normal_form(text)
    if not text:
        return "Type the word or term that you want listed."
    if len(text) > MAX_LENGTH:
        return f"A word or term has at most {MAX_LENGTH} characters."
    if form and is_number_or_date(form):
        return f"Numbers and dates, such as “{text}”, are not listed."
    if "" in runs or not text[-1].isalnum() or normal_form(form) != form:
        return f"“{text}” cannot be counted: use only letters and digits, with spaces or hyphens between."
    if len(runs) > MAX_WORDS:
        return (
            f"A term has at most {MAX_WORDS} words, and a hyphen starts a new one. “{text}” has {len(runs)}."
        )
    if len(form) == 1 or GRAMMAR.issuperset(form.split()):
        return f"“{text}” says nothing about a paper’s subject, so it is not listed."
    return None


def _read_forms(text: str, *, of: str) -> list[str]:
    """One form, or several that were typed with only spaces between them."""
    pieces = text.split()
    if len(text) <= MAX_LENGTH * MAX_OTHER_FORMS and all(_is_form(piece, of) for piece in pieces):
        return [normal_form(piece) for piece in pieces]
    if fault := fault_in(text):
        raise InvalidForms(fault)
    if not _is_form(text, of):
        raise InvalidForms(
            f"“{text}” is not a plural or another spelling of “{of}”. Propose it as a word of its own."
        )
    return [normal_form(text)]


def _is_form(text: str, of: str) -> bool:
    return fault_in(text) is None and is_variant(normal_form(text), of=of)


def _tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split()).strip("\"'“”‘’ ")


def _too_many_forms() -> InvalidForms:
    return InvalidForms(f"A word has at most {MAX_OTHER_FORMS} other forms.")
