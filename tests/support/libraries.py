"""Libraries with something in them."""

from papers.library.models import Import, OwnEntry, Tag


def import_and_tag(user, text):
    """Leaves a row that holds `text` in each of the library's newer tables."""
    source = Import.objects.create(user=user, name=text, format="BibTeX", state="done")
    source.rows.create(line=1, label=text, outcome="new", is_applied=True)
    entry = OwnEntry.objects.create(user=user, title=text, title_html=text, note=text, imported_by=source)
    entry.tags.add(Tag.objects.create(user=user, name=text))
