from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("later_version", "0002_award_badges")]
    operations = [migrations.AddField("badge", "level", models.IntegerField(default=1))]
