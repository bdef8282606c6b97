"""What counts as the same word. Papers and queries both pass through here; the databases only compare."""

import re
import unicodedata
from functools import lru_cache

LONGEST_WORD = 40

# Letters that Unicode does not take apart into a plain letter and an accent.
_PLAIN = {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
_GREEK = re.compile(r"GREEK SMALL LETTER (\w+)")
_SUBSCRIPT = re.compile(r"(?<=[^\W\d_])_(?=\d)")  # H_0 is typed for H₀, which folds to h0
_ENDING = re.compile(r"(?:(?<=ss)|(?<=ch)|(?<=sh)|(?<=x))es?\Z|(?<!s)s\Z")
_NOT_PLURALS = frozenset({"news", "lens", "bias", "does", "this", "thus"})
_IRREGULAR = {"biases": "bias", "gases": "gas", "lenses": "lens", "matrices": "matrix", "vertices": "vertex"}


def _fold_letter(letter: str) -> str:
    name = unicodedata.name(letter, "")
    if greek := _GREEK.fullmatch(name):  # so that "gamma ray" finds "γ-ray"
        return f" {greek[1].lower().replace('lamda', 'lambda')} "
    if name.startswith("CJK"):  # written without spaces, so each character is a word
        return f" {letter} "
    if unicodedata.category(letter) in ("Mn", "Mc", "Me", "Cf"):
        return ""
    return _PLAIN.get(letter, letter) if letter.isalnum() and not name.startswith("MODIFIER") else " "


class _Folds(dict[int, str]):
    """A table for `str.translate` that fills itself."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        if unicodedata.category(character) in ("Cn", "Co", "Cs", "So"):  # "™" is no part of a word
            return " "
        letters = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", character).casefold())
        self[code] = "".join(map(_fold_letter, letters))
        return self[code]


_FOLDS = _Folds()


def fold(text: str) -> str:
    """Lower case, without accents, and with a space for whatever is neither letter nor digit."""
    return (_SUBSCRIPT.sub("", text) if "_" in text else text).translate(_FOLDS)


def plain_words(text: str) -> list[str]:
    """As names are compared: Williams is not William."""
    return [word[:LONGEST_WORD] for word in fold(text).split()]


def stems(text: str) -> list[str]:
    """As titles and abstracts are compared."""
    return list(map(stem, fold(text).split()))


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    """One spelling for the singular and the regular plural. It need not be a word: cache(s) is "cach"."""
    word = word[:LONGEST_WORD]
    if len(word) <= 3 or word[-1] not in "es" or word in _NOT_PLURALS:
        return word
    if len(word) > 4 and word.endswith(("ies", "ie")):
        return word.removesuffix("s").removesuffix("ie") + "y"
    return _IRREGULAR.get(word) or _ENDING.sub("", word)
