"""Operators, brackets and fields. `a OR b c` is (a or b) and c, and what is stray is passed over."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from papers import taxonomy
from papers.search import compounds
from papers.search.errors import InvalidQuery
from papers.search.folding import plain_words
from papers.search.terms import Author, Categories, Group, Term, Words

SHORTEST_PREFIX = 3
DEEPEST_BRACKETS = 6

_FIELDS = {
    "author": "author", "authors": "author", "au": "author",
    "title": "title", "ti": "title",
    "abstract": "abstract", "abs": "abstract",
    "comment": "notes", "comments": "notes", "co": "notes", "journal": "notes", "jr": "notes", "doi": "notes",
    "cat": "cat", "category": "cat",
    "all": "",
}  # fmt: skip
_OPERATORS = ("AND", "OR", "NOT", "ANDNOT")
_PIECE = re.compile(
    rf"""\s*(?P<minus>[-−–](?=\S))?
    (?:(?P<field>(?i:{"|".join(_FIELDS)})):\s*)?
    (?:"(?P<quoted>[^"]*)"?
      |(?P<opening>\((?![^\s"()]*\)[-‐–]?\w))  # but not that of (2+1)-dimensional
      |(?P<closing>\))
      |(?P<bare>[^\s"]+))""",
    re.VERBOSE | re.ASCII,
)
_DOI_LINK = re.compile(r"\A(?:https?://)?(?:dx\.)?doi\.org/(?=10\.)")
_INITIAL = r"[^\W\d_]\."
_BY_INITIALS = re.compile(rf"(?:{_INITIAL}[- ]?)+[^\W\d_][\w'’-]+")  # "E. Noether", but not "X ray"
_NO_OPERATOR = r"(?!OR\b|AND\b|NOT\b|ANDNOT\b)"
# Without quotes, a name runs on over a comma and over initials: `author:Smith, J.`, `author:John R. Smith`.
_NAME = re.compile(
    rf"""(?:{_INITIAL}[- ]?)*[^\s",()]*
    (?:,\ ?{_NO_OPERATOR}[^\s":()-][^\s":()]*(?![^\s")])
      |(?:\ {_INITIAL})+\ {_NO_OPERATOR}[^\W\d_a-z][^\s":()]*(?![^\s")]))?
    (?:\ (?:{_INITIAL}-?)+(?![^\s)])|\ [A-Z](?![^\s)]))*""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class Piece:
    kind: str  # "bare", "quoted", "opening", "closing" or "operator"
    text: str
    field: str  # its own, or that of the brackets round it
    has_minus: bool
    start: int  # of its text


def read(text: str) -> Group:
    return _group(pieces_of(text), depth=0)


def pieces_of(text: str) -> Iterator[Piece]:
    fields, position = [""], 0
    while match := _PIECE.match(text, position):
        kind = next(kind for kind in ("quoted", "opening", "closing", "bare") if match[kind] is not None)
        start, position = match.start(kind), match.end()
        name = _FIELDS[match["field"].lower()] if match["field"] else fields[-1]
        if kind == "bare":
            position = start + _length_before_closing(match[kind])
            if match[0].strip() in _OPERATORS and position < len(text):
                kind = "operator"
            elif name == "author" and (longer := _NAME.match(text, start)):
                position = max(position, longer.end())
            elif name == "cat" and _is_no_category(match, text):
                name, start = fields[-1], match.start("field")
                position = match.end("field") + 1
        if kind == "opening":
            fields.append(name)
        elif kind == "closing" and len(fields) > 1:
            fields.pop()
        value = match[kind] if kind == "quoted" else text[start:position]
        yield Piece(kind, value, name, bool(match["minus"]), start)


def _length_before_closing(word: str) -> int:
    """The brackets of SU(2) are its own. One that it did not open closes a group."""
    depth = 0
    for at, character in enumerate(word if ")" in word else ""):
        depth += (character == "(") - (character == ")")
        if depth < 0:
            return at
    return len(word)


def _is_no_category(match: re.Match[str], text: str) -> bool:
    """As in the title "Schrödinger's cat: a story". A slip such as `cat:physic` is still refused."""
    code = match["bare"].split(",")[0].rstrip(".*)")
    if not match["field"] or "." in code or taxonomy.is_known(code):
        return False
    is_spaced = match.start("bare") > match.end("field") + 1
    return not match["field"].islower() or (is_spaced and match[0] != text)


@dataclass
class _Draft:
    """A group while it is read."""

    wanted: list[tuple[Term | Group, ...]] = field(default_factory=list)
    unwanted: list[Term | Group] = field(default_factory=list)
    last_was_wanted: bool = False

    def add(self, part: Term | Group, operator: str, has_minus: bool) -> None:
        is_wanted = not (has_minus or operator.endswith("NOT"))
        if operator == "OR" and self.unwanted and not self.last_was_wanted:
            is_wanted = False  # NOT a OR b leaves out both
        if not is_wanted:
            self.unwanted.append(part)
        elif operator == "OR" and self.last_was_wanted:
            self.wanted[-1] += (part,)
        else:
            self.wanted.append((part,))
        self.last_was_wanted = is_wanted

    def join_last_two(self) -> None:
        """`fine tuning` also finds "finetuning", which stands for both words, and `Qwen 2.5` Qwen2.5."""
        match self.wanted[-2:]:
            case [(*others, Words() as left), (Words() as right,)] if not (left.is_prefix or right.is_prefix):
                (*before, last), (first, *after) = left.in_text.tokens, right.in_text.tokens
                if word := compounds.joined(compounds.pieces((last, first))):
                    both = (*before, word, *after)
                    self.wanted[-2] = (*others, replace(left, compounds=(*left.compounds, both)))
                    self.wanted[-1] = (replace(right, compounds=(both,)),)

    def group(self) -> Group:
        wanted: list[tuple[Term | Group, ...]] = []
        unwanted = list(self.unwanted)
        for options in self.wanted:
            match options:
                case (Group() as inner,):  # brackets that change nothing
                    wanted += inner.wanted
                    unwanted += inner.unwanted
                case _:
                    wanted.append(options)
        return Group(tuple(dict.fromkeys(wanted)), tuple(unwanted))


def _group(pieces: Iterator[Piece], depth: int) -> Group:
    if depth > DEEPEST_BRACKETS:
        raise InvalidQuery(f"Brackets can be at most {DEEPEST_BRACKETS} deep.")
    draft, operator, was_plain = _Draft(), "", False
    for piece in pieces:
        if piece.kind == "closing" and depth:
            break
        if piece.kind == "operator":
            operator = piece.text
            continue
        part = _group(pieces, depth + 1) if piece.kind == "opening" else _term(piece)
        if part and part != Group():
            draft.add(part, operator, piece.has_minus)
            is_plain = piece.kind == "bare" and draft.last_was_wanted
            if is_plain and was_plain and not operator:
                draft.join_last_two()
            operator, was_plain = "", is_plain
    return draft.group()


def _term(piece: Piece) -> Term | Group | None:
    words = plain_words(piece.text)
    if not words:
        return None
    if piece.field == "cat":
        codes = re.findall(r"[^\s,+()]+", piece.text)
        return Categories(frozenset().union(*map(_categories, codes)))
    is_prefix = piece.text.rstrip().endswith("*") and len(words[-1]) >= SHORTEST_PREFIX
    if piece.field == "author":
        return _author(piece.text, is_prefix)
    typed = Words.typed(_DOI_LINK.sub("", piece.text), field=piece.field, is_prefix=is_prefix)
    if not piece.field and piece.kind == "quoted" and _BY_INITIALS.fullmatch(piece.text):
        return Group(((typed, Author(piece.text)),))
    return typed


def _author(name: str, is_prefix: bool) -> Author | Group:
    """arXiv writes `Noether_E` and `del_Castro_A`, and also `del_Castro` for a surname alone."""
    parts = [part for part in name.split("_") if plain_words(part)]
    if len(parts) == 1:
        return Author(parts[0], is_prefix)
    given = next((at for at, part in enumerate(parts) if at and len(part.strip(".")) == 1), None)
    if given:
        return Author(f"{' '.join(parts[:given])}, {' '.join(parts[given:])}", is_prefix)
    readings = [f"{' '.join(parts[:-1])}, {parts[-1]}", f"{'-'.join(parts)}"]
    return Group((tuple(Author(reading, is_prefix) for reading in readings),))


def _categories(code: str) -> frozenset[str]:
    code = code.rstrip(".*")
    archive = code.partition(".")[0]
    # arXiv adds categories now and then, so any well-formed one of a known archive is let through.
    if taxonomy.is_known(code) or (taxonomy.is_known(archive) and taxonomy.CODE_PATTERN.fullmatch(code)):
        return taxonomy.subject(code).categories
    raise InvalidQuery(
        f"arXiv has no category called “{code[:40]}”. Use a code such as cs.DC, math or hep-th."
    )
