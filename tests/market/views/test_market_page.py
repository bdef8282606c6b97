import lxml.html
import pytest

from market.models import Word
from market.opening import settle_and_open
from market.words.vocabulary import create_word
from papers.imports.storing import store_records
from papers.listing_states import complete_listings
from tests.support.factories import MONDAY, TUESDAY, WEDNESDAY, buy, publish, record
from tests.support.market_pages import main, table, texts


def names(client, **query):
    return [row[0] for row in table(client.get("/market/", query))]


def test_a_row_has_the_price_its_changes_usage_and_holders(owner, other, owner_client, agent):
    buy(owner, "torus", 1)
    buy(other, "torus", 1)
    publish(TUESDAY, ["An agent."] * 4, of=10)
    rows = table(owner_client.get("/market/"))
    assert rows[0] == ["agent", "Trade agent at 300.00", "▲ 50.0%", "–", "–", "300.0", "0", ""]
    assert (rows[1][0], rows[1][6]) == ("torus yours", "2")


def test_a_trade_fetches_the_same_rows_again(owner, owner_client, agent):
    page = lxml.html.fromstring(owner_client.get("/market/?q=tori&sort=word").text)
    [address] = page.xpath("//tbody[@hx-trigger='traded from:body']/@hx-get")
    buy(owner, "torus", 10)
    assert [row[:2] for row in table(owner_client.get(address))] == [["torus yours", "Trade torus at 100.10"]]


@pytest.mark.parametrize(
    ("sort", "expected"),
    [
        ("word", ["agent", "black hole", "torus"]),
        ("-word", ["torus", "black hole", "agent"]),
        ("price", ["black hole", "agent", "torus"]),
        ("-CHANGE1", ["torus", "agent", "black hole"]),
        ("-usage", ["torus", "agent", "black hole"]),
        ("-change20", ["agent", "black hole", "torus"]),
    ],
)
def test_words_can_be_sorted(client, agent, sort, expected):
    publish(TUESDAY, ["A torus."] * 6 + ["An agent."] * 2, of=10)
    assert names(client, sort=sort) == expected


def test_a_word_without_a_change_comes_last_either_way(client, agent):
    create_word(name="axion")
    publish(TUESDAY, ["An axion."], of=10)
    assert names(client, sort="change1")[-1] == names(client, sort="-change1")[-1] == "axion"


@pytest.mark.parametrize(
    ("typed", "found"), [(" TORI ", "torus"), ("Black-Holes", "black hole"), ("gen", "agent")]
)
def test_a_word_is_found_by_any_part_of_any_form(client, agent, typed, found):
    assert names(client, q=typed) == [found]


def test_only_a_word_that_is_not_listed_can_be_proposed(client, agent):
    assert "/market/propose/?word=dark%20matter" in client.get("/market/?q=dark+matter").text
    assert "?word=" not in client.get("/market/?q=tori").text


def test_a_field_has_the_words_that_its_papers_use(client, db):
    for name in ("agent", "torus", "auction"):
        create_word(name=name)
    uses = [("An agent.", "cs.AI", 10), ("A torus.", "math.AG", 5), ("A torus.", "cs.CG", 1)]
    uses += [("An auction.", "cs.GT", 12), ("An auction.", "econ.TH", 3)]
    store_records(
        [
            record(abstract=abstract, categories=[category, "stat.ML"])
            for abstract, category, papers in uses
            for _ in range(papers)
        ]
    )
    complete_listings(days=[MONDAY])
    settle_and_open()
    assert names(client, field="grp_cs", sort="word") == ["agent", "auction"]
    assert names(client, field="MATH") == ["torus"]
    assert texts(client.get("/market/?field=MATH"), "//option[@selected]") == ["Mathematics"]
    assert names(client, field="grp_econ") == ["auction"]  # a fifth of its uses, from a tenth of the papers
    assert names(client, field="grp_stat") == []  # cross-lists do not count
    assert table(client.get("/words/torus/"), "//table[.//th='Category']") == [
        ["Algebraic Geometry", "5", "100%"],
        ["Computational Geometry", "1", "100%"],
    ]


def test_an_unknown_field_is_refused_and_the_find_is_kept(client, agent):
    response = client.get("/market/?q=tori&field=alchemy")
    assert "arXiv has no such field" in main(response)
    assert [row[0] for row in table(response)] == ["torus"]


def test_frozen_words_say_so_and_delisted_ones_are_only_found(client, agent):
    Word.objects.filter(slug="agent").update(state=Word.State.FROZEN)
    Word.objects.filter(slug="torus").update(state=Word.State.DELISTED)
    assert names(client) == ["agent frozen", "black hole"]
    assert table(client.get("/market/?q=tori")) == [["torus delisted", "No longer on the market"]]


def test_of_words_that_fell_alike_the_dearest_is_the_top_mover(client, agent):
    publish(TUESDAY, ["A torus."] * 9, of=10)
    publish(WEDNESDAY, [], of=10)
    assert texts(client.get("/market/"), "//section[h3='Fell most']//a") == ["torus", "agent", "black hole"]


def test_the_example_agrees_with_the_rules_worked_by_hand(client, db):
    response = client.get("/how-it-works/")
    assert "50 shares at 80.00, for 4,028.06" in main(response)
    assert [row[1] for row in table(response)] == ["82.31", "+98.80", "+12.00", "−40.57", "+70.22"]


def test_a_words_categories_follow_a_new_listing_and_a_late_paper(client, agent):
    def uses(slug):
        return {row[0]: row[1] for row in table(client.get(f"/words/{slug}/"), "//table[.//th='Category']")}

    def arrives(categories):
        store_records([record(day=TUESDAY, abstract="A torus sheaf.", categories=[categories])])
        complete_listings(days=[TUESDAY])
        settle_and_open()

    before = uses("torus")
    arrives("math.AG")
    assert uses("torus") == before | {"Algebraic Geometry": "1"}
    arrives("math.AG")
    assert uses("torus") == before | {"Algebraic Geometry": "2"}
