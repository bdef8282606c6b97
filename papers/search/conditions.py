"""Conditions on a paper's tokens, and how each database spells them.

Tokens hold only letters, digits and the marks in `documents`, so none needs escaping.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date


@dataclass(frozen=True, slots=True)
class Phrase:
    tokens: tuple[str, ...]
    is_prefix: bool = False  # the last token may go on

    @property
    def padded(self) -> str:
        """As it stands among tokens that have a space before and after each."""
        return f" {' '.join(self.tokens)}{'' if self.is_prefix else ' '}"


@dataclass(frozen=True, slots=True)
class AnyOf:
    options: tuple["Condition", ...]


@dataclass(frozen=True, slots=True)
class AllOf:
    wanted: tuple["Condition", ...]
    unwanted: tuple["Condition", ...] = ()


@dataclass(frozen=True, slots=True)
class Selection(AllOf):
    """A whole query's condition. Keys and days are no tokens, so `index` sees to them."""

    keys: tuple[int, ...] = ()  # if any, only these papers
    days: tuple[date, date] | None = None  # listing days, both included


Condition = Phrase | AnyOf | AllOf

# The triggers add these tokens to a paper's own. FTS5 can only exclude from something, hence the first.
EVERY_PAPER = Phrase(("#",))


def in_category(code: str) -> Phrase:
    return Phrase((f"#{code.lower()}#",))


def any_of(options: Iterable[Condition]) -> Condition:
    distinct = tuple(dict.fromkeys(options))
    return distinct[0] if len(distinct) == 1 else AnyOf(distinct)


def holds(condition: Condition, padded_tokens: str) -> bool:
    """What the databases would say of these tokens, which have a space before and after each."""
    match condition:
        case Phrase():
            return condition.padded in padded_tokens
        case AnyOf(options):
            return any(holds(option, padded_tokens) for option in options)
        case AllOf(wanted, unwanted):
            return all(holds(each, padded_tokens) for each in wanted) and not any(
                holds(each, padded_tokens) for each in unwanted
            )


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
