"""Which papers a chart is of. A paper belongs to its primary category alone."""

from functools import cache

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


def choices(chosen: Subject | None) -> list[tuple[str, list[tuple[str, str]]]]:
    """Groups of codes and names for a menu. A field with one archive goes by that archive's code."""
    code = chosen.code if chosen else ""
    is_listed = any(code == each for _, options in _menu() for each, _ in options)
    return [("Chosen", [(code, chosen.name)]), *_menu()] if chosen and not is_listed else _menu()


@cache
def _menu() -> list[tuple[str, list[tuple[str, str]]]]:
    fields, groups = [], []
    for field in taxonomy.FIELDS.values():
        archives = [each for each in taxonomy.ARCHIVES.values() if each.field == field.code]
        categories = [each for each in taxonomy.CATEGORIES.values() if each.field == field.code]
        whole, parts = (archives[0], categories) if len(archives) == 1 else (field, archives + categories)
        fields.append((whole.code, field.name))
        groups.append((field.name, sorted((each.code, f"{each.name} ({each.code})") for each in parts)))
    return [("Fields", fields), *groups]
