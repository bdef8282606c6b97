"""BibTeX and biblatex."""

import re
from collections.abc import Iterator

from bibtexparser.entrypoint import parse_string
from bibtexparser.middlewares.names import parse_single_name_into_parts, split_multiple_persons_names
from bibtexparser.model import Block, Entry, ImplicitComment, ParsingFailedBlock, String

from .fields import LONGEST_FIELD, her_words, reference_from, split_tags
from .free_text import read_between_entries
from .journals import JOURNALS
from .reference import BadEntry, Entries, Name, Reference, Unreadable
from .tex import as_text, with_maths_restored

# The parser's time goes on these. 10,000 entries from Zotero have about a million.
MOST_MARKS = 4_000_000
LONGEST_AUTHORS = 200_000  # in characters; a large collaboration has 3,000 names
PARSED_AT_ONCE = 200_000  # characters

_SYNONYMS = {
    "journaltitle": "journal", "date": "year", "link": "url", "ee": "url", "location": "address",
    "annotation": "annote", "review": "comment", "keyword": "keywords", "tags": "keywords",
    "groups": "keywords", "mendeley-tags": "keywords", "mendeley-groups": "keywords",
}  # fmt: skip
_KINDS = {"conference": "inproceedings", "thesis": "phdthesis", "report": "techreport", "collection": "book"}
_REPEATABLE = ("annote", "comment", "keywords")  # Zotero writes an `annote` for each note
_TEX_IN_IDS = ("url", "doi", "eprint", "journal", "howpublished", "adsurl", "number", "volume", "eid")
_COMMENT_LINE = re.compile(r"^[ \t]*%.*", re.MULTILINE)
_BLOCK_START = re.compile(r"^@\w+\{", re.MULTILINE)  # where the parser too would begin afresh
_SPOILT_START = re.compile(r"@\w+\s.*|\w+\{[^\s,]+,")  # without its brace, or its @
_SWALLOWED_FIELD = re.compile(r'[}"\d]\s+[\w-]+\s*=\s*[{"\w]')
_NAME_PART = re.compile(r"(?:\A|,)\s*(\w+)\s*=\s*([^,]*)")  # biblatex's family=Berg, given=Piet
_JOINED = re.compile(r'(?<=[}"\w])\s*#\s*(?=[{"\w])')


def read(text: str) -> Entries:
    if sum(map(text.count, '{}",=\n@')) > MOST_MARKS:
        raise Unreadable(f"This has over {MOST_MARKS:,} braces, commas and lines. Split it into parts.")
    strings: dict[str, str] = {}
    for line, block in _blocks(text):
        start = (block.raw or "").partition("\n")[0]
        # A repeated key or field is no reason to lose an entry.
        while isinstance(block, ParsingFailedBlock) and block.ignore_error_block:
            block = block.ignore_error_block
        if isinstance(block, String):
            strings[block.key.lower()] = _value(block.value, strings)
        elif isinstance(block, Entry):
            yield line, _reference(block, strings, start)
        elif isinstance(block, ParsingFailedBlock):
            yield line, BadEntry(start, _fault(block))
        elif isinstance(block, ImplicitComment):
            for number, text_line in enumerate(block.comment.split("\n"), line):
                if _SPOILT_START.fullmatch(text_line.strip()):
                    yield number, BadEntry(text_line, "An entry must start as in “@article{key,”.")
                else:
                    yield from read_between_entries(text_line, number)


def _blocks(text: str) -> Iterator[tuple[int, Block]]:
    """Each with its line. Some at a time, since the parser holds several copies of what it is given."""
    start, first_line = 0, 1
    while start < len(text):
        following = _BLOCK_START.search(text, start + PARSED_AT_ONCE)
        part = text[start : following.start() if following else None]
        # The parser would not count a line that ends in a backslash.
        readable = _COMMENT_LINE.sub("", part).replace("\\\n", "\\ \n")
        for block in parse_string(readable, parse_stack=[]).blocks:
            yield first_line + (block.start_line or 0), block
        start, first_line = start + len(part), first_line + part.count("\n")


def _fault(block: ParsingFailedBlock) -> str:
    reason = getattr(block.error, "abort_reason", "")
    if reason.startswith(("Unexpected block start", "Unexpectedly reached")):
        return "A brace or a quotation mark in it is never closed."
    if reason.startswith("Expected comma after entry key"):
        return "Its key, or the comma after the key, is missing."
    return "One of its fields is not written as “name = {value},”."


def _reference(entry: Entry, strings: dict[str, str], start: str) -> Reference | BadEntry:
    fields: dict[str, str] = {}
    for field in entry.fields:
        if _lacks_comma(field.value):
            return BadEntry(start, f"A comma is missing after its field “{field.key[:40]}”.")
        # The parser takes a remark at the end of a line for the start of the next field's name.
        name, value = field.key.rpartition("\n")[2].strip().lower(), _value(field.value, strings)
        name = "comment" if name.startswith("comment-") else _SYNONYMS.get(name, name)  # JabRef's, by user
        value = value[:LONGEST_AUTHORS] if name == "author" else value[:LONGEST_FIELD]
        value = value if name in ("annote", "comment", "note") else " ".join(value.split())
        if name not in fields:
            fields[name] = value
        elif name in _REPEATABLE and len(fields[name]) < LONGEST_FIELD:
            fields[name] += f"\n{value}"
    fields |= {name: _without_tex(fields[name]) for name in _TEX_IN_IDS if name in fields}
    fields |= {name: with_maths_restored(fields[name]) for name in ("title", "abstract") if name in fields}
    if journal := JOURNALS.get(fields.get("journal", "")):
        fields["journal"] = journal
    extra = "" if _is_our_export(entry, fields) else _lines_as_text(fields.get("note", ""))
    notes = [her_words(_lines_as_text(fields.get("annote", ""))), fields.get("comment", "")]
    names = split_multiple_persons_names(fields.get("author") or fields.get("editor", ""))
    return reference_from(
        fields | {"key": entry.key, "extra": extra, "note": "\n\n".join(filter(None, notes))},
        authors=map(_name, names),
        tags=map(_lines_as_text, split_tags(fields.get("keywords", ""))),
        kind=_KINDS.get(entry.entry_type, entry.entry_type),
    )


def _lacks_comma(raw: str) -> bool:
    """The parser then takes the next field for more of this one's value."""
    return any(
        (before := raw[: match.start() + 1]).count("{") == before.count("}")
        and (raw[0] != '"' or before.endswith('"'))
        for match in list(_SWALLOWED_FIELD.finditer(raw[:LONGEST_FIELD]))[:20]
    )


def _value(raw: str, strings: dict[str, str]) -> str:
    """Without its braces or quotes, with @string names replaced, and with parts around `#` joined."""
    parts = _JOINED.split(raw, maxsplit=20) if "#" in raw else [raw]
    if not all(map(_is_whole, parts)):
        parts = [raw]
    values = [
        part[1:-1] if part.startswith(("{", '"')) else strings.get(part.lower(), part) for part in parts
    ]
    return "".join(values)[:LONGEST_AUTHORS]


def _is_whole(part: str) -> bool:
    return part.count("{") == part.count("}") and bool(re.fullmatch(r'\{.*\}|".*"|[\w:.-]+', part, re.DOTALL))


def _is_our_export(entry: Entry, fields: dict[str, str]) -> bool:
    """Its `note` is the paper's journal reference. Elsewhere, people often keep their own notes there."""
    has_our_shape = entry.entry_type == "misc" and fields.get("title", "").startswith("{")
    remark = fields.get("note", "")
    return remark.startswith("An invented paper") or (has_our_shape and "primaryclass" in fields)


def _without_tex(value: str) -> str:
    """Of an address or an id, where some programs escape signs and protect capitals all the same."""
    if "\\" in value and not re.search(r"https?:|10\.\d{4}|arxiv", value, re.IGNORECASE):
        return value  # a journal's name, with its accents
    return re.sub(r"\\url\b|\\(?=[_%&#~])|[{}]", "", value)


def _lines_as_text(tex: str) -> str:
    if not re.search(r"[\\{]", tex):
        return tex
    return "\n".join(map(as_text, re.split(r"\\par\b\s*|\n", tex)))


def _name(name: str) -> Name:
    if name.rstrip(".").lower() == "et al":  # as ADS ends a long list
        return "", "others", ""
    if "family" in (named := dict(_NAME_PART.findall(name))):
        family = f"{named.get('prefix', '')} {named['family']}".strip()
        return named.get("given", ""), family, named.get("suffix", "")
    parts = parse_single_name_into_parts(name, strict=False)
    first, last, suffix = (" ".join(words) for words in (parts.first, parts.von + parts.last, parts.jr))
    if last.isdigit():  # DBLP numbers people of one name
        return first, "", ""
    return first, last, suffix
