"""One spelling for a word that has two: the American for the British, and "o" for the "oe" of Schroedinger.

Papers and queries are both respelt, so a rule that takes in a word too many only makes it look odd.
"""

import re

# Names that stand for things. Any other word with an umlaut is indexed both ways: see `documents`.
_WITH_UMLAUTS = """
    ångström ansätze bäcklund büchi büttiker erdös förster fröhlich frölicher gödel göttingen gröbner grönwall
    grüneisen hölder hörmander hückel hyperkähler kähler könig künneth lindelöf löwdin löwner möbius mössbauer
    nordström nyström plücker pöschl röntgen rössler schrödinger stückelberg teichmüller weitzenböck
"""
UMLAUTS_SPELT_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "Ä": "Ae", "Ö": "Oe", "Ü": "Ue"})

_WORDS = {
    **{
        word.replace("å", "a").translate(UMLAUTS_SPELT_OUT): word.translate(str.maketrans("äöüå", "aoua"))
        for word in _WITH_UMLAUTS.split()
    },
    "ageing": "aging", "disc": "disk", "draught": "draft", "enrol": "enroll", "fulfil": "fulfill",
    "practise": "practice", "practised": "practiced", "practising": "practicing", "programme": "program",
    "tyre": "tire",
}  # fmt: skip
_PARTS = {
    "acknowledgement": "acknowledgment", "aemi": "emi", "aeroplane": "airplane", "aetiol": "etiol",
    "aluminium": "aluminum", "anaesth": "anesth", "archaeo": "archeo", "artefact": "artifact",
    "caesium": "cesium", "coeliac": "celiac", "defence": "defense", "enrolment": "enrollment", "faec": "fec",
    "focuss": "focus", "foet": "fet", "fulfilment": "fulfillment", "grey": "gray", "gynaec": "gynec",
    "haem": "hem", "judgement": "judgment", "licence": "license", "manoeuvr": "maneuvr", "mould": "mold",
    "oedema": "edema", "oesoph": "esoph", "oestro": "estro", "offence": "offense", "paedi": "pedi",
    "palaeo": "paleo", "rrhoea": "rrhea", "sceptic": "skeptic", "skilful": "skillful", "sulph": "sulf",
}  # fmt: skip
_PART = re.compile("|".join(_PARTS))
_ALWAYS_ISE = re.compile(r"(?:sur|com|enter)pris|promis|premis|expertis|advertis|treatis|franchis")
_RULES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"(..[^\Waeiouvwc\d]|ic|iv)is(?=e[dr]?\Z|ing|ation|ab)", r"\1iz"),
        (r"lys(?=e[dr]?\Z|ing\Z)", "lyz"),
        (r"(arm|behavi|col|endeav|fav|flav|harb|hon|hum|lab|neighb|od|rig|rum|sav|tum|vap|vig)our", r"\1or"),
        (r"(calib|cent|fib|lit|maneuv|met|theat)r(?:e\Z|(ed|ing)\Z|e(line))", r"\1er\2\3"),
        (r"(cancel|(?:chan|fun|tun)nel|counsel|fuel|label|level|model|signal|travel)l(?=e[dr]|ing)", r"\1"),
        (r"logu(?:e\Z|(ed|ing)\Z)", r"log\1"),
    ]
]  # fmt: skip
_MAY_CHANGE = re.compile(r"[iy]s[eia]|our|[btv]r[ei]|ll[ei]|logu")


def usual_spelling(word: str) -> str:
    """Takes a folded word in the singular."""
    if word in _WORDS:
        return _WORDS[word]
    word = _PART.sub(lambda part: _PARTS[part[0]], word)
    if _MAY_CHANGE.search(word) and not _ALWAYS_ISE.search(word):
        for pattern, replacement in _RULES:
            word = pattern.sub(replacement, word)
    return word


def usual_beginnings(prefix: str) -> list[str]:
    """How the words that begin so may begin once respelt: `optimis*` must reach "optimize"."""
    found = [prefix]
    for ending in ("", "e", "r", "ing"):
        word = usual_spelling(prefix + ending)
        found.append(prefix if word.startswith(prefix) else word.removesuffix(ending))
    return list(dict.fromkeys(found))
