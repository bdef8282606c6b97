"""The word that a misspelt one was likely meant to be, taken from the papers themselves."""

import re
from collections import Counter
from difflib import SequenceMatcher, get_close_matches
from string import ascii_lowercase

from papers.models import Paper
from papers.search import index
from papers.search.conditions import AnyOf, Phrase
from papers.search.documents import IN_NAME, IN_TITLE
from papers.search.folding import fold, plain_words, stem
from papers.search.lexicon import lexicon, rarity_of
from papers.search.query import Query
from papers.search.syntax import pieces_of
from papers.search.terms import Group, Words

FEW = 3  # a word in fewer papers may be a typo that their authors made too
MOST_CHECKED = 8
MOST_CORRECTED = 3
PAPERS_READ = 12
_DOI = re.compile(r"\b10\.\d{4,}/")
_WORD = re.compile(r"(?<![\w*])[A-Za-zÀ-ÖØ-öø-ž]{4,24}(?![\w*])")


def corrected(query: Query) -> str | None:
    """The query's text with its likely typos put right."""
    unwanted = Group(query.wanted, query.unwanted).terms(wanted=False)
    excluded = {word for term in unwanted if isinstance(term, Words) for word in term.words}
    places = [
        (piece.start + word.start(), word[0], piece.field == "author")
        for piece in pieces_of(query.text)
        if piece.kind in ("bare", "quoted") and piece.field != "cat" and not piece.has_minus
        if not _DOI.search(piece.text)  # one letter off is another journal
        for word in _WORD.finditer(piece.text)
        if stem(fold(word[0])) not in lexicon().rarity and fold(word[0]) not in excluded
    ][:MOST_CHECKED]
    uses = {word: len(index.newest_keys(Words.typed(word).condition, count=FEW)) for _, word, _ in places}
    fewest = min(uses.values(), default=FEW)
    suspects = [place for place in places if uses[place[1]] == fewest < FEW][:MOST_CORRECTED]
    text = query.text
    for start, word, is_name in reversed(suspects):
        if meant := _meant(fold(word), is_name=is_name):
            text = text[:start] + (meant.title() if word.istitle() else meant) + text[start + len(word) :]
    return text if text != query.text else None


def _meant(word: str, *, is_name: bool) -> str | None:
    """A common word one slip away, else any word or name one slip away, else a common word that is close."""
    slips = _one_slip_from(word)
    stems = set() if is_name else set(map(stem, slips)) - {stem(word)}
    common = sorted(stems & lexicon().rarity.keys(), key=lambda each: (rarity_of(each), each))
    if common and (found := _as_written(word, set(common[:3]), set())):
        return found
    if len(word) > 4 and (found := _as_written(word, stems, slips)):
        return found
    if len(word) < 7 or is_name:
        return None
    alike = [each for each in lexicon().rarity if each[0] == word[0] and abs(len(each) - len(word)) <= 3]
    return _as_written(word, set(get_close_matches(stem(word), alike, n=1, cutoff=0.8)), set())


def _as_written(typed: str, stems: set[str], names: set[str]) -> str | None:
    """Of the words with these stems, and these names, the one that the newest such papers use most."""
    tokens = [*stems, *(IN_TITLE + each for each in stems), *(IN_NAME + each for each in names)]
    if not tokens:
        return None
    condition = AnyOf(tuple(Phrase((token,)) for token in sorted(tokens)))
    keys = index.newest_keys(condition, count=PAPERS_READ, is_rare=bool(names))
    papers_using: Counter[str] = Counter()
    texts = Paper.objects.filter(id__in=keys).values_list("title_text", "abstract_text", "authors")
    for title, abstract, authors in texts:
        words = {word for word in plain_words(f"{title} {abstract}") if stem(word) in stems}
        papers_using.update(words | names.intersection(plain_words(" ".join(authors))))

    def likelihood(word: str) -> tuple[int, float, str]:
        of_its_stem = sum(count for other, count in papers_using.items() if stem(other) == stem(word))
        return of_its_stem, SequenceMatcher(None, typed, word).ratio(), word

    return max(papers_using, key=likelihood, default=None)


def _one_slip_from(word: str) -> set[str]:
    """A letter too many, too few, wrong, or swapped with the next."""
    found = set()
    for at in range(len(word) + 1):
        head, tail = word[:at], word[at:]
        found |= {head + tail[1:], head + tail[1:2] + tail[:1] + tail[2:]}
        found |= {head + letter + rest for letter in ascii_lowercase for rest in (tail, tail[1:])}
    return found - {word}
