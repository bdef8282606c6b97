"""Papers are indexed again in the background, since the typesetter's version rose. This sees to the rest."""

import re

from django.db import migrations

from papers.search.filters import searchable

# Outside quotes, where a term begins.
ABSTRACT_FIELD = re.compile(r'(["“”„«»][^"“”„«»]*["“”„«»]?)|(?<![^\s(])([-−–]?)abs(?:tract)?:', re.IGNORECASE)


def as_it_was_read(query):
    """`abs:` searched everything, as `all:` still does."""
    return ABSTRACT_FIELD.sub(lambda found: found[1] or f"{found[2]}all:", query)


def keep_meanings(apps, schema_editor):
    watches = apps.get_model("reading", "Watch").objects.filter(kind="search")
    for watch in watches.filter(value__icontains="abs"):
        value = as_it_was_read(watch.value)
        if not watches.filter(user=watch.user_id, value=value).exists():
            watches.filter(id=watch.id).update(value=value)
    filters = apps.get_model("reading", "Filters").objects
    for key, mutes in list(filters.values_list("pk", "mutes")):
        if (kept := [as_it_was_read(mute) for mute in mutes]) != mutes:
            filters.filter(pk=key).update(mutes=kept)


def read_notes_again(apps, schema_editor):
    saved = apps.get_model("library", "SavedPaper").objects
    for key, note, words in list(saved.exclude(note="").values_list("id", "note", "note_words")):
        if searchable(note) != words:
            saved.filter(id=key).update(note_words=searchable(note))


class Migration(migrations.Migration):
    dependencies = [
        ("search", "0002_merge_less_often"),
        ("reading", "0002_searches_filters_and_read_marks"),
        ("library", "0001_initial"),
    ]
    operations = [
        migrations.RunPython(keep_meanings, migrations.RunPython.noop),
        migrations.RunPython(read_notes_again, migrations.RunPython.noop),
    ]
