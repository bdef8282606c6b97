from django.db import migrations


def tune(apps, schema_editor):
    """An import writes many small segments, and merging them by fours took a third of the indexing time."""
    if schema_editor.connection.vendor == "sqlite":
        schema_editor.execute("INSERT INTO search_index (search_index, rank) VALUES ('automerge', 16)")
        schema_editor.execute("INSERT INTO search_index (search_index, rank) VALUES ('crisismerge', 64)")


class Migration(migrations.Migration):
    dependencies = [("search", "0001_initial")]
    operations = [migrations.RunPython(tune, migrations.RunPython.noop)]
