"""The index's table, which has no model. Installing the triggers fills it."""

from django.db import migrations

CREATE = {
    "sqlite": [
        """CREATE VIRTUAL TABLE search_index USING fts5 (
            tokens, content='', columnsize=0, tokenize="ascii tokenchars '_+@#.-'")""",
    ],
    "postgresql": [
        # Kept whole in their rows, since phrases are checked by reading them.
        """CREATE TABLE search_index (id bigint PRIMARY KEY, digest bigint NOT NULL, tokens tsvector NOT NULL)
            WITH (toast_tuple_target = 8160)""",
        "CREATE INDEX search_index_tokens ON search_index USING gin (tokens)",
    ],
}


def create(apps, schema_editor):
    for statement in CREATE[schema_editor.connection.vendor]:
        schema_editor.execute(statement)


def drop(apps, schema_editor):
    schema_editor.execute("DROP TABLE search_index")


class Migration(migrations.Migration):
    dependencies = [("papers", "0002_paper_search_text")]
    operations = [migrations.RunPython(create, drop)]
