"""The ways to write the same words: hyphenated, joined or spaced.

The index holds words as their authors spaced them. A query is taken apart into pieces, and looks for each way
of putting them together: `finetuning` and `fine-tuning` both look for "fine tuning" and for "finetuning".
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, product

from papers.search.folding import LONGEST_WORD, stem
from papers.search.lexicon import FUNCTION_WORDS, GREEK_LETTERS, lexicon

Tokens = tuple[str, ...]

MOST_JOINTS = 5  # each doubles the spellings
LONGEST_GUESSED = 20  # letters of an unknown word that is tried apart at every place
_NUMBERED = re.compile(r"([a-z]{2,})(\d+)([a-z]*)")  # gpt4, resnet50, word2vec


def pieces(tokens: Sequence[str]) -> Tokens:
    return tuple(piece for token in tokens for piece in _pieces_of(token))


@lru_cache(maxsize=2000)
def spellings(tokens: Tokens) -> tuple[Tokens, ...]:
    """These stems first, then the other ways to write them. Those depend on their pieces alone."""
    parts = pieces(tokens)
    return tuple(dict.fromkeys([tokens, *_joinings(parts), *_guessed_splits(parts)]))


def identity(tokens: Tokens) -> str:
    """Stems with the same identity have the same spellings."""
    parts = pieces(tokens)
    return " ".join(parts if tokens in _joinings(parts) else tokens)


def word_count(tokens: Tokens) -> int:
    """The fewest words in which it is usually written, so "fine-tuning" is one."""
    known, parts = lexicon(), pieces(tokens)
    return min(
        len(spelling)
        for spelling in _joinings(parts)
        if all(token in parts or token in known.rarity or token in known.compounds for token in spelling)
    )


def joined(run: Sequence[str]) -> str | None:
    """The stem of these as one word, unless that would be another word: "a symmetric", "3 5"."""
    if len(run) == 1:
        return run[0]
    if listed := lexicon().joined.get(tuple(run)):
        return listed
    if not all(_may_join(*pair) for pair in pairwise(run)) or sum(map(len, run)) > LONGEST_WORD:
        return None
    return stem("".join(run))


def split_beginnings(prefix: str) -> list[Tokens]:
    """`finetun*` also looks for "fine tun…"."""
    heads = {parts[0] for word, parts in lexicon().compounds.items() if word.startswith(prefix)}
    return [
        (head, prefix[len(head) :])
        for head in sorted(heads)
        if prefix.startswith(head) and len(prefix) - len(head) >= 3
    ]


def _may_join(left: str, right: str) -> bool:
    if left in FUNCTION_WORDS or right in FUNCTION_WORDS or not (left + right).isascii():
        return (left, right) in lexicon().joints
    return not (left[-1].isdigit() and right[0].isdigit()) and right != "plusplus"


def _joinings(parts: Tokens) -> list[Tokens]:
    joints = [at for at, pair in enumerate(pairwise(parts), 1) if _may_join(*pair)]
    if len(joints) > MOST_JOINTS:  # a long quotation: only where words are known to be joined
        joints = [at for at in joints if parts[at - 1 : at + 1] in lexicon().joints][:MOST_JOINTS]
    found = []
    for choice in product((False, True), repeat=len(joints)):
        closed = {at for at, is_closed in zip(joints, choice, strict=True) if is_closed}
        cuts = [at for at in range(len(parts) + 1) if at not in closed]
        words = [joined(parts[start:end]) for start, end in pairwise(cuts)]
        if None not in words:
            found.append(tuple(filter(None, words)))
    return found


def _guessed_splits(parts: Tokens) -> Iterator[Tokens]:
    """A word that the lexicon lacks may be made of two more that it lacks."""
    for at, word in enumerate(parts if len(parts) <= MOST_JOINTS else ()):
        if word.isalpha() and len(word) <= LONGEST_GUESSED and word not in lexicon().rarity:
            for head, tail in _splits(word):
                if len(head) >= 3 and len(tail) >= 3:
                    yield (*parts[:at], head, tail, *parts[at + 1 :])


@lru_cache(maxsize=5000)
def _pieces_of(word: str) -> Tokens:
    known = lexicon()
    if word in known.compounds:
        return known.compounds[word]
    if numbered := _NUMBERED.fullmatch(word):
        parts = tuple(stem(part) for part in numbered.groups() if part)
        return pieces(parts) if joined(parts) else (word,)
    splits = [(_likelihood(word, *split), split) for split in _splits(word) if joined(split) == word]
    likelihood, split = max(splits, default=(0, ()))
    return pieces(split) if likelihood else (word,)


def _splits(word: str) -> Iterator[tuple[str, str]]:
    for at in range(1, len(word)):
        head, tail = stem(word[:at]), stem(word[at:])
        if _may_join(head, tail):
            yield head, tail


def _likelihood(word: str, head: str, tail: str) -> int:
    """0 if the word is hardly made of these two. Otherwise, the higher the likelier."""
    known, shorter = lexicon().rarity, min(len(head), len(tail))
    are_known = [part in known or part in lexicon().compounds for part in (head, tail)]
    if word in known:  # "framework", but not "strain"
        return shorter if all(are_known) and shorter >= 4 else 0
    if GREEK_LETTERS & {head, tail} and (all(are_known) or len(word) - shorter >= 4 > shorter):
        return 200 + shorter  # LambdaCDM, Halpha
    if all(are_known) and shorter >= 2 and len(word) >= 5:
        return 100 + shorter
    if head in lexicon().prefixes and len(tail) >= 4:
        return 50 + len(head)
    return 0
