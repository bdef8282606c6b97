import pytest
from django.core.management import CommandError, call_command
from django.db import connection, transaction
from django.db.models import F

from market.books.ledger import post
from market.models import Holding, Player, Transfer, WordPrice
from peerrev.operations import database_triggers
from peerrev.operations.auditing import audit_findings
from tests.support.factories import TUESDAY, buy, publish


@pytest.fixture
def books(agent, owner):
    buy(owner, agent, 10)
    publish(TUESDAY, ["An agent."], of=10)


def test_clean_books_pass(books, capsys):
    call_command("audit")
    assert "The books are clean" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("tamper", "finding"),
    [
        (lambda: Player.objects.update(cash=F("cash") + 1), "in cash, but the ledger says"),
        (lambda: Holding.objects.update(shares=11), "holds 11 of “agent”, but the trades say 10"),
        (lambda: Holding.objects.all().delete(), "holds 0 of “agent”, but the trades say 10"),
        (lambda: post(Player.objects.get(), Transfer(kind="trade", amount=5)), "but the ledger moved"),
        (lambda: post(Player.objects.get(), Transfer(kind="royalty", amount=5)), "no settlement paid"),
        (
            lambda: post(Player.objects.get(), Transfer(kind="royalty", amount=5, settlement_id=10**9)),
            "no settlement paid",
        ),
        (
            lambda: WordPrice.objects.update(used_by=2),
            "was paid 20 for the listing of 2025-03-04, but was owed 40",
        ),
    ],
)
def test_a_difference_is_named_and_fails_the_command(books, capsys, tamper, finding):
    tamper()
    with pytest.raises(CommandError):
        call_command("audit")
    printed = capsys.readouterr().out
    assert finding in printed
    assert "(owner)" in printed
    transaction.set_rollback(True)  # or the keys would be checked as the test ends


def test_a_transfer_to_nobody_is_named(books):
    Transfer.objects.create(player_id=10**9, kind="fee", amount=5)
    assert "Player 1000000000 (who does not exist) has transfers in the ledger" in audit_findings()
    transaction.set_rollback(True)  # the sqlite3 shell checks no keys, but the end of a test does


def test_missing_triggers_are_named_and_migrate_restores_them(committing_db):
    database_triggers.drop()
    assert any("missing from market_transfer" in finding for finding in audit_findings())
    call_command("migrate", verbosity=0)
    assert audit_findings() == []
    assert not connection.in_atomic_block
