"""The ideas in market/data/ideas.toml, read as phrases."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from papers.search.phrases import AbstractPhrase, read_phrase


@dataclass(frozen=True)
class Ideas:
    popular: list[AbstractPhrase]
    by_category: dict[str, list[AbstractPhrase]]  # the most disputed first
    all: list[AbstractPhrase]


@cache
def ideas() -> Ideas:
    table = tomllib.loads((files("market") / "data/ideas.toml").read_text(encoding="utf-8"))
    names = sorted(set(table["popular"]).union(*table["categories"].values()))
    phrases = {name: read_phrase(name) for name in names}
    by_category = {
        code: [phrases[name] for name in row]
        for codes, row in table["categories"].items()
        for code in codes.split()
    }
    return Ideas([phrases[name] for name in table["popular"]], by_category, list(phrases.values()))
