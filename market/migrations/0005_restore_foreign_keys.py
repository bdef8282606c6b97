"""Have the database check the keys of transfers and worths again.

The site itself leaves no orphans, but a row deleted by hand may have. No transfer is dropped or changes its amount.
"""

from django.conf import settings
from django.core.management.color import no_style
from django.db import migrations, models
from django.db.models import Exists, OuterRef, Sum


def orphans(model, field):
    parents = model._meta.get_field(field).related_model.objects.filter(pk=OuterRef(f"{field}_id"))
    return model.objects.filter(~Exists(parents), **{f"{field}__isnull": False})


def mend_orphans(apps, schema_editor):
    User, Player = apps.get_model(settings.AUTH_USER_MODEL), apps.get_model("market", "Player")
    Transfer, Worth = apps.get_model("market", "Transfer"), apps.get_model("market", "Worth")
    connection = schema_editor.connection

    # A lost player comes back with the cash that the ledger gives them, and a lost user as a deleted account.
    for key, cash in list(orphans(Transfer, "player").values_list("player_id").annotate(Sum("amount"))):
        deleted = {"username": f"deleted-{key}", "password": "!", "is_active": False}
        _, is_new = User.objects.get_or_create(pk=key, defaults=deleted)
        Player.objects.create(user_id=key, cash=max(cash, 0), is_public=False)
        if is_new:
            for statement in connection.ops.sequence_reset_sql(no_style(), [User]):
                schema_editor.execute(statement)

    # A lost settlement cannot be made up. Its royalties stay, and `audit` goes on naming them.
    orphans(Transfer, "settlement").update(settlement=None)

    # Worths move no money.
    orphans(Worth, "player").delete()
    orphans(Worth, "settlement").delete()

    if connection.vendor == "postgresql":  # it alters no table that has checks pending
        connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_suspensions_and_the_log"),
        ("market", "0004_quicker_settlements"),
    ]

    operations = [
        migrations.RunPython(mend_orphans, migrations.RunPython.noop),
        migrations.AlterField(
            model_name="transfer",
            name="player",
            field=models.ForeignKey(
                db_index=False, on_delete=models.PROTECT, related_name="transfers", to="market.player"
            ),
        ),
        migrations.AlterField(
            model_name="transfer",
            name="settlement",
            field=models.ForeignKey(
                db_index=False, null=True, on_delete=models.PROTECT, related_name="+", to="market.settlement"
            ),
        ),
        migrations.AlterField(
            model_name="worth",
            name="player",
            field=models.ForeignKey(
                db_index=False, on_delete=models.CASCADE, related_name="worths", to="market.player"
            ),
        ),
        migrations.AlterField(
            model_name="worth",
            name="settlement",
            field=models.ForeignKey(on_delete=models.CASCADE, related_name="worths", to="market.settlement"),
        ),
    ]
