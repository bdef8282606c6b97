"""Cutting prose into the terms that could be listed, with plurals folded into their singulars."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, pairwise

from market.matching import normal_form, runs_of
from market.proposals.filler import GRAMMAR, STOCK, VAGUE
from market.proposals.spellings import is_number_or_date, is_variant

Phrase = tuple[str, ...]

_PLURAL_ENDINGS = [
    (re.compile(pattern), singular)
    for pattern, singular in [
        (r"^(series|species|bias|lens|gas|atlas|news)(es)?$", r"\1"),
        (r"^(matr|append|hel)ices$", r"\1ix"),
        (r"^(vert|vort|ind|simpl)ices$", r"\1ex"),
        (r"(ly|the|gno)ses$", r"\1sis"),
        (r"^(spectr|equilibri|strat|extrem|maxim|minim|bacteri)a$", r"\1um"),
        (r"^(nucle|radi|tor|stimul|loc)i$", r"\1us"),
        (r"(nova|nebula|formula)e$", r"\1"),
        (r"(?<=..)ies$", "y"),
        (r"(ss|x|sh|[^a]ch|[eo]ach)es$", r"\1"),
        (r"(?<=.[^sui])s$", ""),
    ]
]

_ADVERB_OR_PARTICIPLE = re.compile(r"(?!anomaly|assembly|supply|\w*poly|infrared)\w{2,}(ly|[^e]ed)")


@lru_cache(maxsize=100_000)
def _singular(run: str) -> str:
    run = run.lower()
    if run not in GRAMMAR:
        for pattern, ending in _PLURAL_ENDINGS:
            if pattern.search(run):
                return pattern.sub(ending, run)
    return run


def key_of(form: str) -> Phrase:
    return tuple(map(_singular, form.split()))


def terms_in(prose: str) -> Iterator[Phrase]:
    """With repeats, and with ones that span a break, which are no subject."""
    words = list(map(_singular, runs_of(prose)))
    return chain(zip(words, strict=True), pairwise(words), zip(words, words[1:], words[2:], strict=False))


def is_subject(term: Phrase) -> bool:
    """Whether a term could be what a paper is about."""
    ends = {term[0], term[-1]}
    return not (
        "" in term
        or ends & GRAMMAR
        or any(word.isdigit() and len(word) > 2 for word in term)
        or term[0].isdigit()
        or ends & STOCK
        or (set(term) - {"of"}) & GRAMMAR
        or (len(term) == 1 and (term[0] in VAGUE or len(term[0]) < 3))
        or _ADVERB_OR_PARTICIPLE.fullmatch(term[-1])
        or is_number_or_date(" ".join(term))
    )


def neighbours(term: Phrase, prose: str) -> set[str]:
    """The words just before and after a term that could make a longer one with it, and "-" if hyphenated."""
    runs = ["", *runs_of(prose), ""]
    beside = {runs[place] for start in _starts(term, runs) for place in (start - 1, start + len(term))}
    is_hyphenated = re.search(rf"\w-{term[0]}\b|\b{term[-1]}-\w", prose, re.IGNORECASE)
    return set(map(_singular, beside)) - GRAMMAR - {""} | ({"-"} if is_hyphenated else set())


def _starts(term: Phrase, runs: list[str]) -> list[int]:
    words = tuple(map(_singular, runs))
    return [start for start in range(len(words)) if words[start : start + len(term)] == term]


def spellings_in(term: Phrase, proses: Iterable[str]) -> list[str]:
    """A name for the term as authors write it, in the singular if many do, and then its other forms."""
    written: Counter[str] = Counter()
    for prose in proses:
        runs = runs_of(prose)
        for used in {tuple(runs[start : start + len(term)]) for start in _starts(term, runs)}:
            written.update(re.findall(r"(?:\s+|\W)".join(used), prose)[:1])
    forms: Counter[str] = Counter()
    for spelling, count in written.items():
        forms[normal_form(spelling)] += count
    usual = [form for form, count in forms.items() if count >= forms.total() / 10]
    first = min(usual or forms, key=lambda form: (len(form), form))
    # Capitals that only some authors use are a sentence's, or an acronym's introduction.
    name = max(
        (spelling for spelling in written if normal_form(spelling) == first),
        key=lambda spelling: written[spelling] * (4 if spelling.islower() else 1),
    )
    others = [form for form, _ in forms.most_common() if form != first and is_variant(form, of=first)]
    return [re.sub(r"\s+", " ", name), *others[:3]]
