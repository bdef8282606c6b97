import json

import pytest

from accounts.models import ModerationEntry
from market.calls.refusals import PhraseBlocked
from market.constants import CREDIT, GRANT
from market.models import Call
from market.players.portfolios import cash_of
from peerrev.moderation.admin.links import desk_url
from peerrev.personal_data.deletion import delete_account
from tests.support.calls import call, next_listings, open_calls_market
from tests.support.desk import act, logged, text_of
from tests.support.live_market import assert_clean_books, fresh

LIST = "/admin/market/calledphrase/"


@pytest.fixture(autouse=True)
def _history(db):
    open_calls_market()
    yield
    assert_clean_books()


def test_voiding_returns_the_open_stakes_in_every_archive_and_says_why(desk, owner, other, owner_client):
    won = call(owner)
    next_listings(10)
    voided, kept = call(owner, credits=20), call(owner, "kv cache", credits=10)
    next_listings(1, {"math.AG": ["A world model."] * 61})
    elsewhere = call(other, credits=30)
    assert "Staked 50.00 Open calls 2" in text_of(desk.get(f"{desk_url(won.phrase)}void/"))

    assert act(desk, won.phrase, "void", reason="").status_code == 200
    assert fresh(voided).is_open
    for _ in range(2):
        act(desk, won.phrase, "void", reason="Papers were <planted>.")
    assert [fresh(made).state for made in (won, voided, elsewhere, kept)] == ["won", "void", "void", "open"]
    assert (cash_of(owner), cash_of(other)) == (GRANT + 80 * CREDIT, GRANT)
    assert logged() == [("mo", "void calls", str(won.phrase_id))]
    assert ModerationEntry.objects.get().details == "returned 50.00; calls: 2"
    assert "The reason given: Papers were &lt;planted&gt;." in owner_client.get("/portfolio/statement/").text
    assert "world model in cs" in text_of(desk.get("/admin/accounts/moderationentry/"))


def test_a_moderator_does_not_void_their_own_call(desk, moderator):
    made = call(moderator)
    assert act(desk, made.phrase, "void").status_code == 403
    assert fresh(made).is_open


def test_an_old_page_voids_no_call_that_it_did_not_show(desk, owner, other):
    address = f"{desk_url(call(owner).phrase)}void/"
    shown = desk.get(address).context["shown"]
    call(other)
    assert "this page was old" in text_of(desk.post(address, {"reason": "Rigged.", "shown": str(shown)}))
    assert Call.objects.open().count() == 2


def test_a_blocked_phrase_is_neither_offered_nor_called_nor_shown_and_its_calls_run_on(
    desk, client, owner, other
):
    def offer():
        return client.get("/api/v1/phrases/", {"q": "World-Models"}).json()["call"]

    made = call(owner)
    assert offer()
    act(desk, made.phrase, "block")
    assert (offer(), list(Call.objects.showable())) == (None, [])
    with pytest.raises(PhraseBlocked):
        call(other, "worldmodels")
    assert "world model in cs blocked 1 open call" in text_of(desk.get(LIST, {"show": "blocked"}))
    next_listings(10)
    assert fresh(made).state == "won"

    act(desk, made.phrase, "unblock", reason="Harmless.")
    assert offer() and list(Call.objects.showable()) == [made]
    assert [action for _, action, _ in logged()] == ["block a phrase", "unblock a phrase"]


def test_a_phrase_is_found_in_any_spelling_and_its_page_names_its_callers(desk, owner):
    made = call(owner)
    call(owner, "kv cache")
    found = text_of(desk.get(LIST, {"q": "World-Models"}))
    assert "world model" in found and "kv cache" not in found
    assert "Punctuation" in text_of(desk.get(LIST, {"q": "?!"}))
    assert "owner “world model” over 380.00 · 100.00 · open" in text_of(desk.get(desk_url(made.phrase)))


def test_an_export_has_ones_calls_and_deletion_forfeits_them(owner, owner_client):
    made = call(owner)
    data = json.loads(owner_client.post("/accounts/export/").getvalue())
    [exported] = data["calls"]
    assert [exported[name] for name in ("phrase", "archive", "side", "line", "stake", "state")] == [
        *("world model", "cs", "over", "380.00", "100", "open")
    ]
    assert data["transfers"][-1]["call"] == made.id
    delete_account(user=owner)
    next_listings(10)
    assert (fresh(made).state, cash_of(owner)) == ("void", 0)
