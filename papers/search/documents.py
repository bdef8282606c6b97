"""A paper as the index sees it: tokens between spaces, kept in `Paper.search_text`.

    -12 -page - +black +hole _ we study … _ @ann @lee _ #2 #t9f03… .hole lee.ann lee.ann. lee_a

A mark before a word says where it stands: in the notes (comments, journal reference and DOI), the title or a
name. The abstract's words have none. A gap stops a phrase from running on into the next field or name. Text
that reads in two ways, such as Müller or M_BH, is there twice. Last come the title's key,
the words that the abstract repeats, and the keys of the names.

Release 1 had no notes, and began with the title's words unmarked. Its papers lack the token `CURRENT`.
"""

import re
from collections import Counter
from collections.abc import Sequence
from hashlib import blake2s

from papers.search.folding import fold, plain_words, stems, subscripts_apart, umlauts_spelt_out
from papers.search.lexicon import FUNCTION_WORDS
from papers.search.names import name_keys as name_keys
from papers.typesetting import typeset

GAP = "_"
IN_TITLE = "+"
IN_NAME = "@"
IN_NOTES = "-"
REPEATED = "."
CURRENT = "#2"

# PostgreSQL remembers only so much of a document. SQLite is given no more, so that the two agree.
MOST_REPEATS = 250
LAST_POSITION = 16_000
MOST_BYTES = 500_000
MOST_NOTE_WORDS = 80  # of each note
FEWEST_REPEATS = 3

_NOTES = re.compile(rf"(?:{IN_NOTES}\S* )*")
_BEFORE_A_YEAR = re.compile(r"(?<=[A-Za-z]{3})(?=20\d\d\b)")  # ICLR2026
_EXCLUSION = re.compile(r"(?<!\S)(?:[-−–]+(?=[^-−–\s])|(?=(?:AND)?NOT ))")


def search_text(*, title: str, abstract: str, authors: Sequence[str]) -> str:
    """Without the notes, which arrive apart from these: see `with_notes`."""
    titles, abstracts = _readings(title), _readings(abstract)
    tokens = [*(IN_TITLE + word for word in titles[0]), GAP, *abstracts[0], GAP]
    for words in titles[1:]:
        tokens += [*(IN_TITLE + word for word in words), GAP]
    for words in abstracts[1:]:
        tokens += [*words, GAP]
    keys: set[str] = set()
    for author in authors:
        for name in dict.fromkeys([author, umlauts_spelt_out(author)]):
            tokens += [*name_tokens(name), GAP]
            keys |= name_keys(name)
    text = " ".join(
        [*_within_limits(tokens), CURRENT, title_key(title), *_repeated(abstracts[0]), *sorted(keys)]
    )
    return text.encode()[:MOST_BYTES].decode(errors="ignore")


def with_notes(text: str, *notes: str) -> str:
    """A search text with these comments, journal reference and DOI in place of any that it had."""
    tokens = []
    for note in filter(None, notes):
        plain = typeset(note, links=False).text if "\\" in note or "$" in note else note
        tokens += [*stems(_BEFORE_A_YEAR.sub(" ", plain))[:MOST_NOTE_WORDS], ""]
    return "".join(f"{IN_NOTES}{token} " for token in tokens) + _without_notes(text)


def title_and_abstract(text: str) -> tuple[list[str], list[str]]:
    """The stems of each, from a search text of this release or the last."""
    title, abstract = fields_of(text)
    return title.split(), abstract.split()


def fields_of(text: str) -> tuple[str, str]:
    """The same as two texts, with a space before and after each stem."""
    title, _, rest = _without_notes(text).partition(GAP)
    return f" {title.replace(IN_TITLE, '')}", rest.partition(GAP)[0]


def title_key(title: str) -> str:
    """One token for a whole title. A minus counts, so that `tea -milk` is not the title "Tea, Milk"."""
    letters = fold(_EXCLUSION.sub("0", title)).replace(" ", "")
    return f"#t{blake2s(letters.encode(), digest_size=6).hexdigest()}"


def name_tokens(name: str) -> list[str]:
    return [IN_NAME + word for word in plain_words(name)]


def _without_notes(text: str) -> str:
    return _NOTES.sub("", text, count=1) if text.startswith(IN_NOTES) else text


def _readings(text: str) -> list[list[str]]:
    first, other = stems(text), subscripts_apart(umlauts_spelt_out(text))
    return [first] if other is text or (second := stems(other)) == first else [first, second]


def _repeated(words: list[str]) -> list[str]:
    """Through these the index finds the papers that dwell on a word, however old they are."""
    often = (word for word, uses in Counter(words).items() if uses >= FEWEST_REPEATS)
    return [REPEATED + word for word in often if word not in FUNCTION_WORDS]


def _within_limits(tokens: list[str]) -> list[str]:
    """Past a limit, a word can still be found, though not as part of a phrase."""
    if len(tokens) <= LAST_POSITION and len(tokens) - len(set(tokens)) < MOST_REPEATS:
        return tokens
    seen: Counter[str] = Counter()
    kept = []
    for position, token in enumerate(tokens):
        seen[token] += 1
        if position < LAST_POSITION:
            kept.append(token if seen[token] <= MOST_REPEATS else GAP)
        elif seen[token] == 1:
            kept += [GAP, token]
    return kept
