"""What counts as the same word. Papers and queries both pass through here; the databases only compare."""

import re
import unicodedata
from collections.abc import Callable

from papers.search.plurals import regular
from papers.search.variants import UMLAUTS_SPELT_OUT, usual_spelling

LONGEST_WORD = 40

# Letters that Unicode does not take apart into a plain letter and an accent.
_PLAIN = {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
_GREEK = re.compile(r"GREEK SMALL LETTER (\w+)")
_SUBSCRIPT = re.compile(r"_(?<=[^\W_]_)(?:[({]([^(){} ]{1,30})[)}]|(?=[^\W_]))")  # T_c, Fe_(1.05)Te
_DIGIT_SUBSCRIPT = re.compile(r"(?<=[^\W\d_])_(?=\d)")  # H_0 is typed for H₀, which folds to h0
_LANGUAGE = re.compile(r"(?<![^\W_])([A-Za-z]\+\+|[CFJQcfjq][#♯])(?![#+])")
_PLUS_PLUS = re.compile(r"(?<=[A-Za-z0-9])\+\+")  # a word of its own, so that UNet still finds UNet++
_UMLAUT = re.compile("[äöüÄÖÜ\u0308]")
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
_NOT_ASCII = re.compile(r"[^\0-\x7f]+")
_BYTE_FOLDS = bytes(ord(_FOLDS[code]) if code < 128 else code for code in range(256))


def fold(text: str) -> str:
    """Lower case, without accents, and with a space for whatever is neither letter nor digit.

    A subscript joins its letter, as in the plain spelling of a formula. C++ and C# keep their signs as words.
    """
    if "_" in text:
        text = _SUBSCRIPT.sub(r"\1", text)
    if "++" in text or "#" in text or "♯" in text:
        text = _LANGUAGE.sub(lambda name: name[0][0] + ("plusplus " if "+" in name[0] else "sharp "), text)
        text = _PLUS_PLUS.sub(" plusplus ", text)
    return _letters(text)


def _letters(text: str) -> str:
    if not text.isascii():
        text = _NOT_ASCII.sub(lambda run: run[0].translate(_FOLDS), text)
    return text.encode().translate(_BYTE_FOLDS).decode()  # many times quicker than `str.translate`


def umlauts_spelt_out(text: str) -> str:
    """Müller is also typed Mueller."""
    if text.isascii() or not _UMLAUT.search(text):
        return text
    return unicodedata.normalize("NFC", text).translate(UMLAUTS_SPELT_OUT)


def subscripts_apart(text: str) -> str:
    """M_BH also speaks of a BH, and learning_rate of learning."""
    return _DIGIT_SUBSCRIPT.sub("", text).replace("_", " ") if "_" in text else text


def plain_words(text: str) -> list[str]:
    """As names are compared: Williams is not William."""
    return [word[:LONGEST_WORD] for word in fold(text).split()]


def stems(text: str) -> list[str]:
    """As titles and abstracts are compared."""
    return list(map(_STEMS.__getitem__, fold(text).split()))


def regular_stems(text: str) -> list[str]:
    """Irregular plurals stay apart. For picks, which join most of them by their first letters."""
    return list(map(_REGULAR_STEMS.__getitem__, fold(text).split()))


def former_stems(text: str) -> list[str]:
    """As release 1 read a text, which is how a paper stays indexed until it has been typeset again."""
    return [_singular(word) for word in _letters(subscripts_apart(text)).split()]


def stem(word: str) -> str:
    """One spelling for the singular and the plural, British and American. It need not be a word: "cach"."""
    return _regular_stem(regular(word[:LONGEST_WORD]))


def _regular_stem(word: str) -> str:
    return usual_spelling(_singular(word))


def _singular(word: str) -> str:
    word = word[:LONGEST_WORD]
    if len(word) <= 3 or word[-1] not in "es" or word in _NOT_PLURALS:
        return word
    if len(word) > 4 and word.endswith(("ies", "ie")):
        return word.removesuffix("s").removesuffix("ie") + "y"
    return _IRREGULAR.get(word) or _ENDING.sub("", word)


class _Stems(dict[str, str]):
    """Asked for every word of every paper, and much quicker than `lru_cache`."""

    def __init__(self, stem_of: Callable[[str], str]) -> None:
        self._stem_of = stem_of

    def __missing__(self, word: str) -> str:
        if len(self) >= 50_000:
            self.clear()
        found = self[word[:LONGEST_WORD]] = self._stem_of(word)
        return found


_STEMS, _REGULAR_STEMS = _Stems(stem), _Stems(_regular_stem)
