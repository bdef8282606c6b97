import django.db.models.deletion
from django.db import migrations, models


def leave_room_for_new_cash(apps, schema_editor):
    # A settlement updates every player. With room on the same page, PostgreSQL need not touch the index.
    if schema_editor.connection.vendor == "postgresql":
        schema_editor.execute("ALTER TABLE market_player SET (fillfactor = 45)")


class Migration(migrations.Migration):
    dependencies = [
        ("market", "0003_open_settled_markets"),
    ]

    operations = [
        migrations.AlterField(
            model_name="transfer",
            name="player",
            field=models.ForeignKey(
                db_constraint=False,
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="transfers",
                to="market.player",
            ),
        ),
        migrations.AlterField(
            model_name="transfer",
            name="settlement",
            field=models.ForeignKey(
                db_constraint=False,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="market.settlement",
            ),
        ),
        migrations.AlterField(
            model_name="worth",
            name="player",
            field=models.ForeignKey(
                db_constraint=False,
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="worths",
                to="market.player",
            ),
        ),
        migrations.AlterField(
            model_name="worth",
            name="settlement",
            field=models.ForeignKey(
                db_constraint=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="worths",
                to="market.settlement",
            ),
        ),
        migrations.RunPython(leave_room_for_new_cash, migrations.RunPython.noop),
    ]
