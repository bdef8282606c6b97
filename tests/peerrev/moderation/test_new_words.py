import pytest

from market.amounts import to_price
from market.books.audit import differences
from market.models import Mention, Word
from market.opening import settle_and_open
from market.proposals import new_words, opening_words
from market.proposals.candidates import read_candidate
from market.proposals.deciding import reject_proposal
from market.proposals.models import Proposal
from market.proposals.proposing import propose
from market.trades.delisting import delist_word
from market.words.history import usage_history
from market.words.vocabulary import (
    OPENING_WORDS,
    create_word,
    current_matcher,
    find_word,
    load_opening_words,
    read_words,
)
from tests.support.desk import logged, signed_in, text_of
from tests.support.factories import MONDAY, TUESDAY, WEDNESDAY, buy, publish
from tests.support.market_pages import form_fields

LIST_ALL, LIST_ONE = "/admin/list-opening-words/", "/admin/list-word/"


@pytest.fixture
def few_opening_words(monkeypatch, tmp_path):
    table = tmp_path / "words.csv"
    table.write_text("word,forms\nagent,\nLLM,LLMs\nGPU,GPUs\nQCD,\nJWST,\nblack hole,\ndark matter,\n")
    monkeypatch.setattr(opening_words, "OPENING_WORDS", table)


@pytest.fixture
def older_site(agent, owner, few_opening_words):
    buy(owner, agent, 1)
    publish(TUESDAY, ["LLMs on a GPU.", "An LLM.", "Dark-matter and QCD.", "Two knots, a knot."], of=10)


def list_all(desk):
    return desk.post(LIST_ALL, form_fields(desk.get(LIST_ALL), "//main//form"), follow=True)


def test_every_opening_word_is_one_that_could_be_proposed():
    for name, forms in read_words(OPENING_WORDS):
        assert len(read_candidate(name, forms).other_forms) == len(forms)


def test_a_term_and_a_word_within_it_both_count_and_only_the_term_is_highlighted(db):
    load_opening_words()
    text = "Reinforcement learning near black holes, by reinforcement."
    assert current_matcher().words_in(text) == {"reinforcement-learning", "reinforcement", "black-hole"}
    assert current_matcher().highlight(text, lambda word, _: f"[{word}: ", "]") == (
        "[reinforcement-learning: Reinforcement learning] near [black-hole: black holes], "
        "by [reinforcement: reinforcement]."
    )
    assert opening_words.shortfall() == opening_words.Shortfall([], {})


def test_one_step_lists_them_at_their_usage_with_their_history_and_twice_is_once(older_site, owner, desk):
    assert "5 words that this one lacks" in text_of(desk.get("/admin/"))
    form = form_fields(desk.get(LIST_ALL), "//main//form")
    for _ in range(2):
        page = text_of(desk.post(LIST_ALL, form, follow=True))
        assert "The words are on the market." in page and "lacks" not in page
    assert (Word.objects.count(), len(logged())) == (8, 1)
    llm = find_word("LLMs")
    assert (llm.price, find_word("JWST").price) == (to_price(100), to_price("0.10"))
    assert [each.bar for each in usage_history(llm)] == [0, 200]
    assert not Mention.objects.filter(word=llm, is_late=False).exists()
    buy(owner, llm, 3)
    publish(WEDNESDAY, ["An LLM."], of=10)
    assert owner.player.transfers.filter(kind="royalty").last().amount == 4_000_000  # 3 × 40 / 30
    assert not list(differences())


def test_what_the_site_has_decided_or_is_deciding_stands(older_site, owner, moderator, desk):
    delist_word(word=find_word("black hole"))
    create_word(name="LLMs")
    propose(user=owner, name="GPU")
    reject_proposal(proposal=propose(user=owner, name="QCD"), moderator=moderator, reason="No.")
    page = text_of(desk.get(LIST_ALL))
    assert "LLM is left out: “llms” belongs to the word “LLMs”." in page
    assert "GPU is left out: its proposal is waiting." in page and "QCD is left out: a moderator" in page
    list_all(desk)
    assert not Word.objects.filter(slug__in=["llm", "gpu", "qcd"]).exists()
    assert (find_word("black hole").state, find_word("dark matter").price) == ("delisted", to_price(50))


def test_without_a_reason_nothing_is_listed(older_site, desk):
    assert "Give a reason" in desk.post(LIST_ALL, {"reason": " "}).text
    assert Word.objects.count() == 3


def test_before_any_settlement_they_open_as_on_a_new_site(desk, few_opening_words):
    publish(MONDAY, ["An LLM."], of=10, settle=False)
    list_all(desk)
    assert find_word("LLM").price == 0
    settle_and_open()
    assert find_word("LLM").price == to_price(100)


def test_a_listing_that_settles_during_the_count_is_counted_too(older_site, desk, monkeypatch):
    lock = new_words.lock_if_current

    def settle_first(count):
        monkeypatch.setattr(new_words, "lock_if_current", lock)
        publish(WEDNESDAY, ["An LLM."] * 4, of=10)
        return lock(count)

    monkeypatch.setattr(new_words, "lock_if_current", settle_first)
    list_all(desk)
    assert (find_word("LLM").price, find_word("LLM").opened_after) == (to_price(200), WEDNESDAY)


def test_an_admin_lists_a_word_from_its_preview_with_no_proposal(older_site, chief):
    browser = signed_in(chief)
    preview = browser.get("/market/propose/", {"word": "knot"})
    assert f'formaction="{LIST_ONE}"' in preview.text and "List “knot”" in preview.text
    form = form_fields(preview, "//form[@id='word-form']") | {"previewed": "knot"}
    assert "nothing was done yet" in text_of(browser.post(LIST_ONE, form | {"word": "LLM"}, follow=True))
    assert "“knot” is on the market, at 50.00." in text_of(browser.post(LIST_ONE, form, follow=True))
    assert "is on the market already" in text_of(browser.post(LIST_ONE, form, follow=True))
    assert logged() == [("chief", "list", str(find_word("knots").id))]
    assert not Proposal.objects.exists()


def test_a_proposal_s_rules_hold_for_an_admin_and_a_moderator_may_not(older_site, chief, owner, desk):
    propose(user=owner, name="GPU")
    reasons = {
        "GPU": "awaits a moderator",
        "sheaf": "needs at least 1",
        "2025": "Numbers and",
        "": "Type the",
    }
    for word, reason in reasons.items():
        assert reason in text_of(signed_in(chief).post(LIST_ONE, {"word": word}, follow=True))
    assert desk.post(LIST_ONE, {"word": "knot"}).status_code == 403
    assert (Word.objects.count(), logged()) == (3, [])
