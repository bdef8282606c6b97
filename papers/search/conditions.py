"""Conditions on a paper's tokens, and how each database spells them.

Tokens hold only letters, digits and the marks in `documents`, so none needs escaping.
"""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Phrase:
    tokens: tuple[str, ...]
    is_prefix: bool = False  # the last token may go on


@dataclass(frozen=True, slots=True)
class AnyOf:
    options: tuple["Condition", ...]


@dataclass(frozen=True, slots=True)
class AllOf:
    wanted: tuple["Condition", ...]
    unwanted: tuple["Condition", ...] = ()


Condition = Phrase | AnyOf | AllOf

# The triggers add these tokens to a paper's own. FTS5 can only exclude from something, hence the first.
EVERY_PAPER = Phrase(("#",))


def in_category(code: str) -> Phrase:
    return Phrase((f"#{code.lower()}#",))


def for_sqlite(condition: Condition) -> str:
    match condition:
        case Phrase(tokens, is_prefix):
            return f'"{" ".join(tokens)}"{"*" if is_prefix else ""}'
        case AnyOf(options):
            return f"({' OR '.join(map(for_sqlite, options))})"
        case AllOf(wanted, unwanted):
            text = f"({' AND '.join(map(for_sqlite, wanted or [EVERY_PAPER]))})"
            return f"({text} NOT {for_sqlite(AnyOf(unwanted))})" if unwanted else text


def for_postgresql(condition: Condition) -> str:
    match condition:
        case Phrase(tokens, is_prefix):
            return "('" + "' <-> '".join(tokens) + ("':*)" if is_prefix else "')")
        case AnyOf(options):
            return f"({' | '.join(map(for_postgresql, options))})"
        case AllOf(wanted, unwanted):
            text = " & ".join(map(for_postgresql, wanted or [EVERY_PAPER]))
            return f"({text} & !{for_postgresql(AnyOf(unwanted))})" if unwanted else f"({text})"
