from django.db import migrations, models

import papers.models


class Migration(migrations.Migration):
    dependencies = [("papers", "0002_paper_search_text")]

    operations = [
        migrations.RenameField("edition", "stamp", "cache_version"),
        migrations.AddField(
            "edition", "topic_versions", models.JSONField(default=papers.models.new_topic_versions)
        ),
    ]
