from django.db import connection, transaction

from market.books import audit
from market.books.ledger import post
from market.calls.calling import withdraw_call
from market.models import Call, PhraseCount, Player, Transfer
from peerrev.operations import database_triggers
from tests.support.calls import call, next_listings


def test_the_audit_names_whatever_is_changed_behind_the_triggers(history, owner, other):
    withdrawn = withdraw_call(user=owner, call_id=call(owner).id)
    won, lost = call(owner), call(other, side="under")
    next_listings(9)
    running = call(owner, "dark matter")
    next_listings(1)
    assert list(audit.differences()) == []
    counts, winnings = PhraseCount.objects.filter(phrase=won.phrase), won.transfers.filter(kind="winnings")

    def change(made, **values):
        return lambda: Call.objects.filter(id=made.id).update(**values)

    def pay(kind, made):
        return lambda: post(Player.objects.get(pk=other.pk), Transfer(kind=kind, amount=5, call=made))

    tamperings = [
        (change(won, line=50000), f"Call {won.id} is won, but 20 papers of 50 make it lost"),
        (change(lost, side="over"), f"Call {lost.id} is lost, but 20 papers of 50 make it won"),
        (change(lost, state="void"), f"Call {lost.id} is void, but 20 papers of 50 make it lost"),
        (change(lost, state="open", ended_in=None), f"Call {lost.id} is open after 10 of 10 listings"),
        (change(won, made_after=running.made_after), f"Call {won.id} is won after 1 of 10 listings"),
        (change(running, state="lost"), f"Call {running.id} is lost after 1 of 10 listings"),
        (change(withdrawn, ended_in=running.made_after), "is withdrawn after 9 of 10 listings"),
        (
            change(running, stake=2 * running.stake),
            f"Call {running.id} is open, so it needs stake of -200",
        ),
        (lambda: winnings.update(amount=191_000_000), f"winnings of 191 for player {owner.pk}"),
        (lambda: winnings.update(player=other.pk), f"winnings of 190 for player {other.pk}"),
        (lambda: winnings.delete(), f"Call {won.id} is won, so it needs"),
        (lambda: running.transfers.all().delete(), "but the ledger has nothing"),
        (pay("winnings", lost), f"Call {lost.id} is lost, so it needs"),
        (pay("refund", None), f"the refund of player {other.pk}, belongs to no call"),
        (lambda: counts.update(papers=3), "is 3 of 5, and names 2 papers"),
        (lambda: counts.update(of=6), f"Call {won.id} is won, but 20 papers of 60 make it lost"),
        (lambda: counts.first().delete(), f"Call {won.id} has counts for only 9 of its 10 listings"),
    ]
    connection.check_constraints()  # PostgreSQL drops no trigger while checks are waiting
    database_triggers.drop()
    for tamper, finding in tamperings:
        with transaction.atomic():
            tamper()
            assert finding in "\n".join(audit.differences())
            transaction.set_rollback(True)
