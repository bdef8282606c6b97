import csv
import random
from datetime import timedelta
from decimal import Decimal

import pytest

from accounts.models import User
from market.amounts import as_credits, show_credits, to_price
from market.constants import GRANT
from market.models import Holding, Player, Settlement, Transfer, Worth
from market.opening import close_market
from market.players.changes import change_between
from market.players.corrections import forfeit_player, reverse_transfer
from market.players.earnings import gain_of, gains_by_word, royalties_of, total_of
from market.players.portfolios import portfolio_of
from market.players.visits import news_for, record_visit
from market.settlements.settling import latest_settlement
from market.trades.delisting import delist_word
from market.trades.orders import place_order
from market.words.vocabulary import find_word
from papers.models import Paper
from peerrev.moderation.actions import people
from tests.support.factories import MONDAY, THURSDAY, TUESDAY, WEDNESDAY, api_client, buy, publish, sell, user
from tests.support.market_pages import main, table, texts

PAYMENTS = "//div[@class='payday']/p[1]"


@pytest.fixture
def paid(owner, agent):
    """Each of Tuesday's papers pays 40 / 20 a share: 20 for agent, and 6 for torus."""
    buy(owner, agent, 10)
    buy(owner, "torus", 3)
    return publish(TUESDAY, ["An agent.", "An agent on a torus.", "A torus, and a black hole."], of=10)


def news(client):
    return " ".join(texts(client.get("/portfolio/"), "//section[@class='since-visit']"))


def test_a_listing_s_royalties_go_down_to_the_papers(owner_client, paid):
    assert texts(owner_client.get("/portfolio/royalties/"), PAYMENTS) == ["Tuesday 4 March 2025 +52.00"]
    response = owner_client.get("/portfolio/royalties/2025-03-04/")
    assert table(response) == [["agent", "10", "2", "40.00"], ["torus", "3", "2", "12.00"]]
    assert [text.split()[-1] for text in texts(response, PAYMENTS)] == ["26.00", "20.00", "6.00"]
    one_word = owner_client.get("/portfolio/royalties/2025-03-04/?word=torus")
    assert [text.split()[-1] for text in texts(one_word, PAYMENTS)] == ["6.00", "6.00"]


def test_a_hidden_paper_is_not_shown_but_its_royalty_adds_up(owner_client, paid):
    Paper.objects.filter(id=paid[1].id.key).update(is_hidden=True)
    response = owner_client.get("/portfolio/royalties/2025-03-04/")
    assert paid[1].id.text not in response.text
    assert texts(response, PAYMENTS)[2:] == ["1 paper no longer shown here 26.00"]


def test_a_paper_shows_what_it_paid_for_the_shares_held_then(owner, other, client, owner_client, paid):
    sell(owner, "agent", 10)
    buy(owner, "black hole", 5)

    def shown(reader, paper):
        return texts(reader.get(f"/paper/{paper.id.text}/"), "//*[@id='paper-paid']/p[@class='figure']")

    assert [shown(owner_client, paper) for paper in paid[:4]] == [["20.00"], ["26.00"], ["6.00"], []]
    assert shown(client, paid[0]) == []
    client.force_login(other)
    assert shown(client, paid[0]) == []
    assert client.get("/portfolio/royalties/2025-03-04/").status_code == 404


def test_a_reversed_royalty_says_so_everywhere(owner, owner_client, paid):
    royalty = Transfer.objects.get(kind="royalty")
    reverse_transfer(transfer=royalty)
    assert "Corrections −52.00" in main(owner_client.get("/portfolio/"))
    assert "reversed" in texts(owner_client.get("/portfolio/royalties/"), PAYMENTS)[0]
    assert "reversed" in texts(owner_client.get(f"/paper/{paid[0].id.text}/"), "//*[@id='paper-paid']")[0]
    assert f"Reversal of entry {royalty.id}" in table(owner_client.get("/portfolio/statement/"))[0][0]


@pytest.mark.parametrize("seed", range(3))
def test_gains_by_word_and_news_add_up_to_the_books(owner, other, agent, seed):
    chance = random.Random(seed)
    for later in range(1, 6):
        for player in (owner, other, owner):
            held = Holding.objects.filter(player=player.pk).order_by("word_id").first()
            if held and chance.random() < 0.4:
                sell(player, held.word, chance.choice([1, held.shares]))
            else:
                buy(player, chance.choice(["agent", "torus", "black hole"]), chance.randint(1, 3))
        portfolio = portfolio_of(owner)
        by_word = gains_by_word(owner, portfolio, royalties_of(owner))
        assert total_of(by_word.values()) == gain_of(owner, portfolio)
        if later == 3:
            record_visit(user=owner)
        publish(
            MONDAY + timedelta(days=later), chance.choices(["Agents.", "Tori.", "Black holes."], k=4), of=11
        )
    worths = dict(Worth.objects.filter(player=owner.pk).values_list("settlement__day", "worth"))
    assert news_for(owner).gain.total == worths[max(worths)] - worths[WEDNESDAY]
    change = change_between(owner, Settlement.objects.get(day=WEDNESDAY), latest_settlement())
    assert total_of(change.by_word.values()).price == pytest.approx(change.gain.price, abs=20)


def test_news_starts_at_the_last_visit_and_outlasts_a_reload(owner_client, paid):
    first = news(owner_client)
    assert first.startswith("Since you began, you gained 176.14 Over one listing, price changes")
    assert "brought you 147.90, royalties brought you 52.00 and fees cost you 23.76." in first
    assert "Authors used your words 4 times" in first
    assert news(owner_client) == first
    publish(WEDNESDAY, ["An agent."], of=20)
    publish(THURSDAY, [], of=10)
    later = news(owner_client)
    assert later.startswith("Since your last visit, you lost") and "Over two listings" in later
    assert "royalties brought you 10.00" in later
    assert "Worst: agent" in later and "Best" not in later


def test_there_is_no_news_before_a_listing_has_touched_a_holding(owner, owner_client, agent):
    assert news(owner_client) == ""
    assert not Player.objects.exists()
    buy(owner, agent, 1)
    assert news(owner_client) == ""


def test_the_worth_chart_runs_from_the_grant_to_now(owner, owner_client, paid):
    settled = show_credits(portfolio_of(owner).worth)
    buy(owner, "agent", 5)
    assert [row[:2] for row in table(owner_client.get("/portfolio/"), "//figure//table")] == [
        ["Now", show_credits(portfolio_of(owner).worth)],
        ["4 Mar", settled],
        ["3 Mar", "10,000.00"],
    ]


def test_a_sold_word_s_gain_stays_in_the_table(owner, owner_client, paid):
    sell(owner, "torus", 3)
    held, sold = table(owner_client.get("/portfolio/"))
    assert (held[0], held[4], held[6], held[7]) == ("agent", "+40.00", "10", "2,002.00")
    assert (sold[0], sold[4]) == ("No longer held", "+12.00")


def test_the_statement_s_cash_runs_on_across_pages(owner, other, owner_client, agent):
    for _ in range(26):
        buy(owner, "torus", 1)
    buy(other, agent, 1)
    first, second = (table(owner_client.get("/portfolio/statement/", {"page": page})) for page in (1, 2))
    assert (len(first), first[0][2]) == (50, show_credits(portfolio_of(owner).cash))
    assert [row[1:] for row in second] == [
        ["−0.50", "9,899.49"],
        ["−100.01", "9,899.99"],
        ["+10,000.00", "10,000.00"],
    ]


def test_the_csv_is_exact_and_its_columns_add_up(owner, other, owner_client, paid):
    sell(owner, "agent", 4)
    buy(other, "agent", 1)
    response = owner_client.get("/portfolio/statement.csv")
    rows = list(csv.DictReader(response.content.decode("utf-8-sig").splitlines()))
    assert [row["kind"] for row in rows] == ["grant", *["trade", "fee"] * 2, "royalty", "trade", "fee"]
    cash = as_credits(portfolio_of(owner).cash)
    assert sum(Decimal(row["amount"]) for row in rows) == Decimal(rows[-1]["cash"]) == cash
    assert sum(int(row["shares"] or 0) for row in rows if row["word"] == "agent") == 6
    assert (rows[5]["listing"], rows[5]["amount"]) == ("2025-03-04", "52")


def test_news_counts_the_standing_orders_that_were_filled(owner, owner_client, paid):
    place_order(
        user=owner, word=find_word("torus"), side="buy", shares=1, limit_price=to_price(900), key="met"
    )
    place_order(
        user=owner, word=find_word("torus"), side="buy", shares=1, limit_price=to_price(1), key="unmet"
    )
    assert "standing order" not in news(owner_client)
    publish(WEDNESDAY, [], of=10)
    assert "One standing order was filled." in news(owner_client)
    publish(THURSDAY, [], of=10)
    assert "standing order" not in news(owner_client)


def test_a_delisting_is_named_and_the_gains_still_add_up(owner, owner_client, paid):
    delist_word(word=find_word("torus"))
    publish(WEDNESDAY, ["A torus."], of=10)
    assert (
        "Paid out on delisting: 3 shares of “torus”" in table(owner_client.get("/portfolio/statement/"))[0][0]
    )
    assert "owner was paid out for 3 shares" in main(owner_client.get("/words/torus/"))
    portfolio = portfolio_of(owner)
    gain = gain_of(owner, portfolio)
    assert total_of(gains_by_word(owner, portfolio, royalties_of(owner)).values()) == gain
    assert news_for(owner).gain.parts == gain.parts


def test_a_forfeit_is_named_and_loses_the_whole_grant(owner, owner_client, paid):
    forfeit_player(user=owner)
    assert table(owner_client.get("/portfolio/statement/"))[0][0].startswith("Given up to the house")
    assert "gave up 10 shares" in main(owner_client.get("/words/agent/"))
    assert gain_of(owner, portfolio_of(owner)).total == -GRANT


def test_a_reversal_s_reason_is_on_the_player_s_statement(owner, owner_client, paid):
    moderator = user("moderator")
    moderator.is_staff = moderator.is_superuser = True
    moderator.save()
    reasons = {"royalty": "Paid <b>twice</b>.", "fee": "Our mistake."}
    for kind, reason in reasons.items():
        transfer = Transfer.objects.filter(kind=kind).first()
        people.reverse_transfer(moderator=moderator, transfer=transfer, reason=reason)
        reasons[kind] = f"Reversal of entry {transfer.id}. The reason given: {reason}"
    fee, royalty = table(owner_client.get("/portfolio/statement/"))[:2]
    assert fee[0].startswith(reasons["fee"]) and royalty[0].startswith(reasons["royalty"])
    assert reasons["royalty"] in owner_client.get("/portfolio/statement.csv").getvalue().decode()
    assert api_client(owner).get("/api/v1/statement/").json()["results"][0]["reason"] == "Our mistake."


def test_the_portfolio_says_when_the_market_is_closed_or_the_player_suspended(owner, owner_client, paid):
    assert "The market is open" in main(owner_client.get("/portfolio/"))
    close_market(reason="Mending a price.")
    User.objects.filter(pk=owner.pk).update(suspended_from="trading", suspension_reason="Spare accounts.")
    page = main(owner_client.get("/portfolio/"))
    assert "A moderator has closed the market, and will open it again. The reason: Mending a price." in page
    assert "This account is suspended from trading. The reason given: Spare accounts." in page
