"""arXiv's fields, archives and categories, with their aliases and our short names."""

import csv
import re
from collections.abc import Iterable
from dataclasses import dataclass
from importlib.resources import files

FIELD_CODES = {
    "Computer Science": "grp_cs",
    "Economics": "grp_econ",
    "Electrical Engineering and Systems Science": "grp_eess",
    "Mathematics": "grp_math",
    "Physics": "grp_physics",
    "Quantitative Biology": "grp_q-bio",
    "Quantitative Finance": "grp_q-fin",
    "Statistics": "grp_stat",
}
# Archives with several categories, where the field's name will not do.
ARCHIVE_NAMES = {
    "astro-ph": "Astrophysics",
    "cond-mat": "Condensed Matter",
    "nlin": "Nonlinear Sciences",
    "physics": "Physics (archive)",
}
# Where arXiv's name is unwieldy, or is another category's too.
SHORT_NAMES = {
    "astro-ph.CO": "Cosmology",
    "astro-ph.EP": "Planetary Astrophysics",
    "astro-ph.GA": "Galaxies",
    "astro-ph.HE": "High Energy Astrophysics",
    "astro-ph.IM": "Astronomical Instruments",
    "astro-ph.SR": "Sun and Stars",
    "cond-mat.dis-nn": "Disordered Systems",
    "cond-mat.mes-hall": "Nanoscale Physics",
    "cs.CE": "Computational Engineering",
    "cs.CV": "Computer Vision",
    "cs.DC": "Distributed Computing",
    "cs.DS": "Algorithms",
    "cs.FL": "Formal Languages",
    "cs.GT": "Game Theory",
    "cs.NE": "Evolutionary Computing",
    "cs.NI": "Networking",
    "cs.SI": "Social Networks",
    "eess": "Electrical Engineering",
    "gr-qc": "General Relativity",
    "grp_eess": "Electrical Engineering",
    "hep-ex": "High Energy Experiment",
    "hep-lat": "Lattice Field Theory",
    "hep-ph": "Particle Phenomenology",
    "hep-th": "High Energy Theory",
    "nlin.AO": "Self-Organizing Systems",
    "nlin.CG": "Cellular Automata",
    "nlin.PS": "Patterns and Solitons",
    "nlin.SI": "Integrable Systems",
    "physics.ao-ph": "Atmosphere and Oceans",
    "physics.data-an": "Data Analysis",
    "physics.hist-ph": "History of Physics",
    "q-fin.TR": "Trading and Microstructure",
    "stat.AP": "Applied Statistics",
    "stat.CO": "Statistical Computation",
    "stat.ME": "Statistical Methodology",
    "stat.ML": "Statistical Machine Learning",
}
CODE_PATTERN = re.compile(r"[A-Za-z][A-Za-z-]{0,19}(?:\.[A-Za-z][A-Za-z-]{0,18})?")


@dataclass(frozen=True, slots=True)
class Subject:
    """A category, an archive or a field: anything that has a listing page and can be watched."""

    code: str
    full_name: str
    field: str  # the code of its field; empty for a category that the table lacks
    categories: frozenset[str]

    @property
    def name(self) -> str:
        return SHORT_NAMES.get(self.code, self.full_name)


with files("papers").joinpath("data/taxonomy.csv").open(encoding="utf-8") as _table:
    _ROWS = list(csv.DictReader(_table))


def _covered(rows: Iterable[dict[str, str]]) -> frozenset[str]:
    # An alias brings its category along: arXiv lists math.NA's papers under cs too, as cs.NA.
    return frozenset(row["alias_of"] or row["category_id"] for row in rows)


CATEGORIES = {
    row["category_id"]: Subject(row["category_id"], row["name"], FIELD_CODES[row["group"]], _covered([row]))
    for row in _ROWS
    if row["active"] == "true" and not row["alias_of"]
}
ARCHIVES = {
    row["archive"]: Subject(
        row["archive"],
        ARCHIVE_NAMES.get(row["archive"], row["group"]),
        FIELD_CODES[row["group"]],
        _covered(other for other in _ROWS if other["archive"] == row["archive"]) | {row["archive"]},
    )
    for row in _ROWS
    if "." in row["category_id"]
}
FIELDS = {
    code: Subject(
        code,
        name,
        code,
        _covered(row for row in _ROWS if row["group"] == name)
        | {archive.code for archive in ARCHIVES.values() if archive.field == code},
    )
    for name, code in FIELD_CODES.items()
}

_SUBJECTS = {**CATEGORIES, **ARCHIVES, **FIELDS}
_CANONICAL = {code.lower(): code for code in _SUBJECTS} | {
    row["category_id"].lower(): row["alias_of"] for row in _ROWS if row["alias_of"]
}


def canonical(code: str) -> str:
    """The code under which a category is stored. One that the table lacks is kept as given."""
    return _CANONICAL.get(code.lower(), code)


def canonical_categories(codes: Iterable[str]) -> tuple[str, ...]:
    """In the order given, each once: a paper that carries a category and its alias is not cross-listed."""
    return tuple(dict.fromkeys(canonical(code) for code in codes))


def is_known(code: str) -> bool:
    return code.lower() in _CANONICAL


def subject(code: str) -> Subject:
    """The subject for a code or an alias, in any letter case. An unknown code stands for itself."""
    code = canonical(code)
    return _SUBJECTS.get(code) or Subject(code, code, "", frozenset({code}))
