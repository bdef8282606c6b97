"""RIS."""

import re
from itertools import pairwise

import rispy

from .fields import her_words, reference_from, split_name, split_tags
from .free_text import read_between_entries
from .reference import BadEntry, Entries, Reference

START = re.compile(r"^[ \t]*TY[ \t]{1,2}[-–](?: |$)", re.MULTILINE)
_TAG = re.compile(r"^[ \t]*([A-Z][A-Z0-9])[ \t]{1,2}[-–](?: |$)", re.MULTILINE)
_END = re.compile(r"^ER  - ", re.MULTILINE)

# The tags that may hold each field. The first that has a value is taken.
_FIELDS = {
    "title": "TI T1 CT", "abstract": "AB N2", "year": "PY Y1 DA", "doi": "DO", "journal": "JF JO T2 JA J2",
    "volume": "VL", "number": "IS M1 AN", "publisher": "PB", "address": "CY", "key": "ID", "edition": "ET",
    "pdf": "L1 L2",
}  # fmt: skip
_KINDS = {
    "JOUR": "article", "EJOUR": "article", "CONF": "inproceedings", "CPAPER": "inproceedings", "BOOK": "book",
    "CHAP": "incollection", "THES": "phdthesis", "RPRT": "techreport", "UNPB": "unpublished",
}  # fmt: skip


def read(text: str) -> Entries:
    """Each record is parsed by itself, for its line, and so that one without an end costs no other."""
    line, counted = 1, 0
    starts = [*(match.start() for match in START.finditer(text)), len(text)]
    yield from read_between_entries(text[: starts[0]], line)
    for start, end in pairwise(starts):
        line, counted = line + text.count("\n", counted, start), start
        record, *after = _END.split(_TAG.sub(r"\1  - ", text[start:end]), maxsplit=1)
        yield line, _reference(record)
        if stray := _TAG.search(rest := "".join(after)):
            later = record.count("\n") + rest.count("\n", 0, stray.start())
            yield line + later, BadEntry(rest[stray.start() :], "A record must start with a line “TY  - ”.")
        else:
            yield from read_between_entries(rest, line + record.count("\n"))


def _reference(record: str) -> Reference | BadEntry:
    # With only these two named, rispy keeps every line of every other tag, in order.
    (parsed,) = rispy.loads(f"{record}\nER  - ", mapping={"TY": "type", "UK": "tags"})
    tags: dict[str, list[str]] = parsed.get("tags", {})

    def lines(names: str) -> list[str]:
        return [line for name in names.split() for line in tags.get(name, [])]

    def value(names: str) -> str:
        return next((text for name in names.split() if (text := " ".join(lines(name)).strip())), "")

    kind = _KINDS.get(parsed["type"], "misc")
    fields = {name: value(names) for name, names in _FIELDS.items()}
    fields["pages"] = "--".join(filter(None, [value("SP"), value("EP")]))
    fields["url"] = " ".join(lines("UR LK"))
    fields["extra"] = "\n".join(lines("N1"))
    fields["note"] = her_words("\n".join(lines("N1 RN")))
    if kind in ("inproceedings", "incollection"):
        fields["booktitle"] = fields.pop("journal") or value("C3 BT")
    return reference_from(
        fields,
        authors=[split_name(name) for name in lines("AU A1") if name],
        tags=split_tags("\n".join(lines("KW"))),
        kind=kind,
    )
