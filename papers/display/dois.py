"""A paper's DOI field is free text. It may hold several, as for an erratum, or none that is real."""

import re

_START = r"10\.[0-9]{4,9}/"
# A DOI may hold a comma or a semicolon, so one parts two DOIs only where the next begins.
_DOI = re.compile(rf"{_START}(?:(?![,;]{_START})\S)+")


def dois_in(text: str) -> list[str]:
    return [doi.rstrip(",;") for doi in _DOI.findall(text)]
