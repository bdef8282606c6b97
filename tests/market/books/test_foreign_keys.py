import pytest
from django.core.management import call_command
from django.db import IntegrityError, connection, transaction
from django.db.migrations.loader import MigrationLoader

from accounts.models import User
from market.books import audit
from market.constants import GRANT
from market.models import Player, Settlement, Transfer, Worth
from market.players.paid_papers import royalty_transfers
from market.players.statement import lines_of, transfers_of
from tests.support.factories import TUESDAY, buy, open_market, user
from tests.support.live_market import listing

NOBODY = 9000


@pytest.mark.parametrize("lost", ["player_id", "settlement_id"])
@pytest.mark.parametrize(
    ("model", "rest"), [(Transfer, {"kind": "royalty", "amount": 5}), (Worth, {"worth": 5})]
)
def test_the_database_refuses_an_orphan(agent, owner, model, rest, lost):
    keys = {"player_id": owner.pk, "settlement_id": buy(owner, agent, 1).settlement_id}
    with pytest.raises(IntegrityError, match=r"(?i)foreign key"), transaction.atomic():
        model.objects.create(**keys | {lost: NOBODY}, **rest)
        connection.check_constraints([model._meta.db_table])


@pytest.mark.slow
def test_an_upgrade_keeps_every_transfer_of_a_ledger_with_orphans(committing_db):
    owner, reader = user("owner"), user("reader")
    buy(owner, open_market(), 10)
    listing(TUESDAY)
    settlement = Settlement.objects.latest("day")
    call_command("migrate", "market", "0004", verbosity=0)
    try:
        then = MigrationLoader(connection).project_state(("market", "0004_quicker_settlements")).apps
        transfers = then.get_model("market", "Transfer").objects  # without the columns that came later
        transfers.create(player_id=reader.pk, kind="grant", amount=GRANT)
        transfers.create(player_id=NOBODY, kind="grant", amount=GRANT)
        stray = transfers.create(player_id=NOBODY, kind="royalty", amount=5, settlement_id=NOBODY)
        Worth.objects.create(player_id=NOBODY + 1, settlement=settlement, worth=1)
        Worth.objects.create(player_id=owner.pk, settlement_id=NOBODY, worth=1)
        ledger = list(Transfer.objects.order_by("id").values_list("id", "player", "kind", "amount"))
    finally:
        call_command("migrate", verbosity=0)

    assert list(Transfer.objects.order_by("id").values_list("id", "player", "kind", "amount")) == ledger
    assert list(Worth.objects.values_list("player", "settlement")) == [(owner.pk, settlement.id)]
    assert [Player.objects.get(pk=key).cash for key in (reader.pk, NOBODY)] == [GRANT, GRANT + 5]
    lost = User.objects.get(pk=NOBODY)
    assert (lost.is_active, lost.has_usable_password()) == (False, False)
    assert user("newcomer").pk > NOBODY
    assert list(audit.differences()) == [
        f"Player 9000 (deleted-9000) has a royalty, transfer {stray.id}, that no settlement paid"
    ]
    assert lines_of(list(transfers_of(lost)))[0].description == "Royalties"
    assert not royalty_transfers(lost)
