from django.db import migrations


def record_opening(apps, schema_editor):
    """A market that had settled was open, and stays so."""
    if latest := apps.get_model("market", "Settlement").objects.order_by("-day").first():
        apps.get_model("market", "Opening").objects.create(day=latest.day, settlement=latest, is_live=False)


class Migration(migrations.Migration):
    dependencies = [("market", "0002_openings_and_orders")]
    operations = [migrations.RunPython(record_opening, migrations.RunPython.noop)]
