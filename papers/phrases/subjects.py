"""Which papers a chart is of. A paper belongs to its primary category alone."""

from papers import taxonomy
from papers.taxonomy import Subject


def archive_of(category: str) -> str:
    return category.partition(".")[0]


def field_of(category: str) -> str:
    """Empty for an archive that the taxonomy lacks."""
    return taxonomy.subject(archive_of(category)).field


def belongs(category: str, subject: Subject | None) -> bool:
    """Unlike a listing, an archive takes in no aliases: math.NA is in math, and not in cs as well."""
    return subject is None or subject.code in (category, archive_of(category), field_of(category))
