"""Which spellings are the same word, and which texts are numbers or dates. All take normal forms."""

import re
import unicodedata

# Endings that a plural may have in place of the singular's, beside a plain "s".
_ENDINGS = [
    *((ending, f"{ending}es") for ending in ("s", "x", "z", "ch", "sh", "o")),
    ("y", "ies"), ("f", "ves"), ("fe", "ves"), ("sis", "ses"), ("axis", "axes"), ("us", "i"),
    ("um", "a"), ("a", "ae"), ("ma", "mata"), ("ex", "ices"), ("ix", "ices"), ("eau", "eaux"),
    ("enon", "ena"), ("rion", "ria"), ("dron", "dra"), ("aton", "ata"), ("genus", "genera"),
    ("corpus", "corpora"), ("mouse", "mice"), ("child", "children"), ("woman", "women"),
    ("tooth", "teeth"), ("foot", "feet"), ("quiz", "quizzes"),
]  # fmt: skip
_BRITISH_AND_AMERICAN = [
    ("isation", "ization"), ("ise", "ize"), ("ising", "izing"), ("isable", "izable"), ("yse", "yze"),
    ("our", "or"), ("tre", "ter"), ("bre", "ber"), ("ogue", "og"), ("lling", "ling"), ("lled", "led"),
    ("fence", "fense"), ("aem", "em"), ("aeo", "eo"), ("aed", "ed"), ("lph", "lf"), ("isc", "isk"),
    ("ageing", "aging"), ("grey", "gray"), ("rtefact", "rtifact"), ("inium", "inum"),
]  # fmt: skip
_NOT_RESPELLED = {"four", "tour", "pour", "sour", "hour", "flour", "prise", "filling", "filled", "timbre"}
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss"})

_NUMBER_OR_DATE = re.compile(
    r"\d+(st|nd|rd|th|s|k)?|q[1-4]|zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
    r"|(thir|four|fif|six|seven|eigh|nine)teen|(twen|thir|for|fif|six|seven|eigh|nine)ty"
    r"|(hundred|thousand|million|billion|trillion)s?|first|second|third|(four|fif|six|seven|eigh|nin|ten)th"
    r"|jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|october"
    r"|nov(ember)?|dec(ember)?|(mon|tues|wednes|thurs|fri|satur|sun)day"
)
_YEAR = re.compile(r"(?<!\d)(19|20)\d\d(?!\d)")


def is_number_or_date(form: str) -> bool:
    """GPT 5 and 3D are names. Anything with a year in it is a date: it would rise by the calendar."""
    runs = form.split()
    return bool(_YEAR.search(form)) or all(run.isnumeric() or _NUMBER_OR_DATE.fullmatch(run) for run in runs)


def plurals(form: str) -> set[str]:
    """Every plural that English might give it, most of which nobody writes."""
    head, tail = _split_after_head(form)
    odd = {head.removesuffix(one) + many for one, many in _ENDINGS if head.endswith(one)}
    return {plural + tail for plural in {f"{head}s", *odd}}


def singulars(form: str) -> set[str]:
    head, tail = _split_after_head(form)
    endings = [("", "s"), *(_ENDINGS if len(head) > 3 else [])]  # "AI" is not the plural of "aus"
    found = {head.removesuffix(many) + one for one, many in endings if head.endswith(many)}
    return {singular + tail for singular in found if len(singular.rpartition(" ")[2]) > 1}


def variants(form: str) -> set[str]:
    """The form's other spellings, and the plurals and singulars of them all."""
    spellings = {form, _without_accents(form), form.translate(_UMLAUTS), form.replace(" ", "")}
    if _NOT_RESPELLED.isdisjoint(run.removesuffix("s") for run in form.split()):
        for british, american in _BRITISH_AND_AMERICAN:
            for old, new in ((british, american), (american, british)):
                spellings |= {
                    form[: place.start()] + new + form[place.end() :]
                    for place in re.finditer(rf"(?<=\w){old}|\b{old}\b", form)
                }
    found = spellings.union(*map(plurals, spellings), *map(singulars, spellings))
    return {text for text in found if text not in _NOT_RESPELLED} - {form}


def is_variant(form: str, *, of: str) -> bool:
    """Spaces aside, so that "data sets" is a variant of "dataset"."""

    def reaches(start: str, end: str) -> bool:
        return end.replace(" ", "") in {text.replace(" ", "") for text in {start, *variants(start)}}

    return reaches(of, form) or reaches(form, of)


def _split_after_head(form: str) -> tuple[str, str]:
    """The plural of "degree of freedom" is in its first word."""
    head, of, rest = form.partition(" of ")
    return head, of + rest


def _without_accents(form: str) -> str:
    return "".join(sign for sign in unicodedata.normalize("NFD", form) if not unicodedata.combining(sign))
