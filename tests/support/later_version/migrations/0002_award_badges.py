from django.db import migrations


def award(apps, schema_editor):
    for user in apps.get_model("accounts", "User").objects.all():
        apps.get_model("later_version", "Badge").objects.create(user=user, picture=b"\0\xff")


class Migration(migrations.Migration):
    dependencies = [("later_version", "0001_initial")]
    operations = [migrations.RunPython(award)]
