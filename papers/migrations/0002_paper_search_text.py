from django.db import migrations, models

from papers.search.documents import search_text


def fill(apps, schema_editor):
    papers = apps.get_model("papers", "Paper").objects.order_by("id")
    texts = papers.values_list("id", "title_text", "abstract_text", "authors")
    last = 0
    while batch := list(texts.filter(id__gt=last)[:2000]):
        rows = [
            (search_text(title=title, abstract=abstract, authors=authors), key)
            for key, title, abstract, authors in batch
        ]
        with schema_editor.connection.cursor() as cursor:
            cursor.executemany("UPDATE papers_paper SET search_text = %s WHERE id = %s", rows)
        last = batch[-1][0]


class Migration(migrations.Migration):
    dependencies = [("papers", "0001_initial")]
    operations = [
        migrations.AddField("paper", "search_text", models.TextField(default="", editable=False)),
        migrations.RunPython(fill, migrations.RunPython.noop),
    ]
