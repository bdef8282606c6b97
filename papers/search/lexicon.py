"""The commonest words of papers, and the compounds that are written both joined and apart.

The list is fixed, so a query is read and ranked alike on every site. `python -m benchmarks.lexicon` makes it.
"""

import math
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path

PATH = Path(__file__).parent.parent / "data" / "lexicon.txt"
RARE = math.log(100)  # in fewer than one paper in a hundred
RAREST = 10.0  # the rarity of a word that is not listed

# As stems. Joined to its neighbour, one of these makes another word: "in form", "a typical", "over all".
FUNCTION_WORDS = frozenset(
    """a about all also an and any are as at be been being between both but by can do does each for from had
    has have he her here his how i if in into is it its may me more my no nor not of on or our s so some such
    than that the their them then there these they this those through to too up us via was we were what when
    where whether which while who why will with within without you your""".split()  # noqa: SIM905
)
GREEK_LETTERS = frozenset(
    """alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau upsilon phi
    chi psi omega""".split()  # noqa: SIM905
)
_PREFIXES = """anti auto bio counter cross hyper inter intra macro meta micro multi nano non post pre
    pseudo quasi self semi sub super ultra"""


@dataclass(frozen=True)
class Lexicon:
    rarity: dict[str, float]  # by stem: the logarithm of how many papers there are to one that uses it
    compounds: dict[str, tuple[str, ...]]  # "dataset": ("data", "set")
    joined: dict[tuple[str, ...], str]  # the other way round
    joints: frozenset[tuple[str, ...]]  # the pairs of pieces that meet in a compound
    prefixes: frozenset[str] = frozenset(_PREFIXES.split())


@cache
def lexicon() -> Lexicon:
    """A line is a number of papers in a million and the stems that common, or a compound and its pieces."""
    rarity: dict[str, float] = {}
    compounds: dict[str, tuple[str, ...]] = {}
    for line in PATH.read_text(encoding="utf-8").splitlines():
        first, _, rest = line.partition(" ")
        if first.endswith(":"):
            rarity |= dict.fromkeys(rest.split(), math.log(1_000_000 / int(first[:-1])))
        elif first != "#":
            compounds[first] = tuple(rest.split())
    joined = {parts: word for word, parts in compounds.items()}
    return Lexicon(rarity, compounds, joined, frozenset(pair for parts in joined for pair in pairwise(parts)))


def rarity_of(token: str) -> float:
    return lexicon().rarity.get(token, RAREST)
