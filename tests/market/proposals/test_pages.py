from datetime import timedelta

import lxml.html
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from market.proposals import trends
from market.proposals.deciding import approve_proposal, reject_proposal
from market.proposals.models import Proposal, Trend
from market.proposals.proposing import propose
from papers.edition import expire_pages
from papers.models import Paper
from peerrev.sample import edition, examples
from tests.support.factories import MONDAY, PASSWORD, publish
from tests.support.market_pages import form_fields, main

TRENDS, PROPOSE, OWN = "/market/trends/", "/market/propose/", "/market/proposals/"


@pytest.fixture
def rising(agent):
    for number in range(1, 6):
        for author in "AB":
            abstracts = (
                ["On flux ropes." if author == "A" else "A flux rope.", "A knot."] if number > 2 else []
            )
            day = MONDAY + timedelta(days=number)
            publish(day, abstracts, of=5, settle=author == "B", authors=(f"{author}{'a' * number} Example",))
    assert trends.refresh()


def queries(client, address):
    client.get(address)  # a first visit may write
    expire_pages()
    with CaptureQueriesContext(connection) as made:
        assert client.get(address).status_code == 200
    return len(made)


def test_trends_are_worked_out_again_only_when_the_listings_change(rising, django_assert_max_num_queries):
    with django_assert_max_num_queries(2):
        assert not trends.refresh()
    publish(MONDAY + timedelta(days=9), [], of=5)
    assert trends.refresh()
    assert trends.current_report().last_day == MONDAY + timedelta(days=9)


def test_a_young_site_says_when_trends_will_come(agent, client):
    trends.refresh()
    assert "6 complete listings" in client.get(TRENDS).text


def test_one_click_proposes_a_trend_and_a_decision_takes_it_off_the_page(rising, owner_client, moderator):
    page = owner_client.get(TRENDS)
    sent = form_fields(page, "//form[button/@aria-label='Propose flux rope']")
    assert (sent["word"], sent["forms"]) == ("flux rope", "flux ropes")
    assert "From 0.0 to 200.0 in 1,000 papers" in main(page)
    answer = owner_client.post(PROPOSE, sent, follow=True)
    assert "Waiting for a moderator" in answer.text
    assert 'aria-label="Propose flux rope"' not in owner_client.get(TRENDS).text
    approve_proposal(proposal=Proposal.objects.get(), moderator=moderator)
    reject_proposal(proposal=propose(user=moderator, name="knot"), moderator=moderator, reason="No.")
    assert "Nothing stands out" in owner_client.get(TRENDS).text


def test_a_hidden_paper_stops_being_a_trends_example(rising):
    first = trends.rows_of(trends.current_report())[0].example
    Paper.objects.filter(id=first.id).update(is_hidden=True)
    assert trends.rows_of(trends.current_report())[0].example not in (first, None)


def test_more_rows_take_no_more_queries(rising, owner, owner_client):
    propose(user=owner, name="knot")
    many_trends, one_proposal = queries(owner_client, TRENDS), queries(owner_client, OWN)
    Trend.objects.filter(rank__gt=1).delete()
    approve_proposal(proposal=propose(user=owner, name="flux ropes"), moderator=owner)
    assert (queries(owner_client, TRENDS), queries(owner_client, OWN)) == (many_trends, one_proposal)


def test_the_sample_has_its_three_trends_and_a_proposal(db, settings):
    settings.SAMPLE = True
    edition.build_if_missing()
    trends.refresh()
    first_three = Trend.objects.order_by("rank").values_list("name", flat=True)[:3]
    assert set(first_three) == {"world model", "speculative decoding", "erasure"}
    assert (Proposal.objects.first() or examples.add_proposal()).state == "pending"


def test_a_visitor_signs_in_before_a_preview(db, client):
    assert client.get(PROPOSE, {"word": "sheaf"}).url.endswith("next=/market/propose/%3Fword%3Dsheaf")


def test_a_preview_counts_the_plural_unless_told_not_to_and_then_offers_it(market, owner_client):
    page = owner_client.get(PROPOSE, {"word": "sheaf"})
    assert '<dd class="figure">150.00</dd>' in page.text and "<mark>sheaves</mark>" in page.text
    page = press(owner_client, page, "Preview", singular="on")
    assert '<dd class="figure">100.00</dd>' in page.text and "Add “sheaves” · 2 papers" in page.text
    press(owner_client, page, "Propose")
    assert Proposal.objects.get().other_forms == []


def test_a_proposal_gets_the_plural_that_authors_use_and_twice_is_once(market, owner_client):
    page = owner_client.get(PROPOSE, {"word": "sheaf"})
    for _ in range(2):
        assert "You have proposed “sheaf”, with sheaves." in main(press(owner_client, page, "Propose"))
    assert Proposal.objects.get().other_forms == ["sheaves"]


def test_a_plural_that_is_taken_is_left_out(market, other, owner_client):
    propose(user=other, name="sheaves")
    assert "You have proposed “sheaf”." in main(owner_client.post(PROPOSE, {"word": "sheaf"}, follow=True))


@pytest.mark.parametrize(("asked", "forms"), [({}, []), ({"plural": True}, ["sheaves"])])
def test_a_program_gets_the_plural_only_by_asking(market, owner_api, asked, forms):
    asked = {"word": "sheaf"} | asked
    assert list(owner_api.get("/api/v1/proposals/preview/", asked).json()["papers_by_form"])[1:] == forms
    assert owner_api.post("/api/v1/proposals/", asked, "application/json").json()["forms"] == forms


def press(client, page, label, **typed):
    """Type into the word form, and press one of its buttons."""
    (button,) = lxml.html.fromstring(page.text).xpath(f"//main//button[contains(., '{label}')]")
    sent = form_fields(page, "//form[@id='word-form']") | typed | {button.get("name"): button.get("value")}
    return client.post(PROPOSE, sent, follow=True)


def test_forms_typed_after_the_preview_are_proposed_and_twice_is_once(market, owner_client):
    page = press(owner_client, owner_client.get(PROPOSE), "Preview", word="sheaf")
    for _ in range(2):
        assert "You have proposed “sheaf”, with sheaves." in main(
            press(owner_client, page, "Propose", forms="sheaves")
        )
    assert Proposal.objects.get().other_forms == ["sheaves"]


def test_adding_a_suggestion_keeps_the_forms_that_were_typed(market, owner_client):
    page = owner_client.get(PROPOSE, {"word": "sheaf", "singular": "on"})
    page = press(owner_client, page, "Add", forms="sheafs, ")
    assert form_fields(page, "//form[@id='word-form']")["forms"] == "sheafs, sheaves"


def test_a_word_changed_after_the_preview_is_previewed_and_not_proposed(market, owner_client):
    page = main(press(owner_client, owner_client.get(PROPOSE, {"word": "sheaf"}), "Propose", word="knot"))
    assert "nothing was done yet" in page and "Propose “knot”" in page
    assert not Proposal.objects.exists()


def test_a_proposal_typed_as_the_sign_in_ended_is_offered_again(market, owner_client):
    page = owner_client.get(PROPOSE, {"word": "sheaf"})
    sent = form_fields(page, "//form[@id='word-form']") | {"forms": "sheaves", "previewed": "sheaf"}
    owner_client.logout()
    sign_in = owner_client.post(PROPOSE, sent | {"typed": ["word", "forms"]}).url
    kept = owner_client.post(sign_in, {"login": "owner", "password": PASSWORD}, follow=True)
    owner_client.post(PROPOSE, form_fields(kept, f"//form[@action='{PROPOSE}']"))
    assert Proposal.objects.get().other_forms == ["sheaves"]


def test_a_refusal_stands_beside_its_field_and_keeps_what_was_typed(market, owner_client):
    answer = owner_client.post(PROPOSE, {"word": "sheaf", "forms": "sheaves, <model>"})
    assert (answer.status_code, list(answer.context["form"].errors)) == (400, ["forms"])
    assert 'value="sheaves, &lt;model&gt;"' in answer.text
    assert "<model>" not in answer.text


def test_no_parameter_breaks_a_page(market, owner_client):
    for text in ["\x00", "9" * 5000, "%", "-", "\u0307", "量子", "İ", "a,b", ""]:
        for values in ({"word": text}, {"word": "sheaf", "forms": f"{text},x"}):
            assert owner_client.get(PROPOSE, values).status_code == 200
            assert owner_client.post(PROPOSE, values).status_code in (400, 409)
        assert owner_client.get(OWN, {"page": text}).status_code == 200
    assert owner_client.post(f"{OWN}{'9' * 30}/withdraw/").status_code == 404


def test_players_see_and_withdraw_only_their_own_proposals(market, owner, other, owner_client, moderator):
    theirs, waiting = propose(user=other, name="prime"), propose(user=owner, name="halo")
    reject_proposal(proposal=propose(user=owner, name="knot"), moderator=moderator, reason="Too <niche>.")
    page = owner_client.get(OWN).text
    assert "Too &lt;niche&gt;." in page
    assert "prime" not in page
    assert owner_client.post(f"{OWN}{theirs.id}/withdraw/").status_code == 404
    for _ in range(2):
        answer = owner_client.post(f"{OWN}{waiting.id}/withdraw/", follow=True)
        assert "You have withdrawn “halo”" in answer.text
    rejected = Proposal.objects.get(name="knot")
    assert "already been" in owner_client.post(f"{OWN}{rejected.id}/withdraw/", follow=True).text


def test_withdrawing_with_an_expired_sign_in_leads_back_to_the_proposals(market, owner, client):
    sign_in = client.post(f"{OWN}{propose(user=owner, name='halo').id}/withdraw/").url
    page = client.post(sign_in, {"login": "owner", "password": PASSWORD}, follow=True)
    assert "Withdraw halo" in page.text


def test_a_newly_listed_word_shows_what_it_would_earn_and_its_papers(market, owner, client, moderator):
    approve_proposal(proposal=propose(user=owner, name="sheaf", other_forms=["sheaves"]), moderator=moderator)
    page = main(client.get("/words/sheaf/", {"shares": "10"}))
    assert "Earns about 30.00 a day" in page  # 10 shares × 40 × 1.5 uses a listing / 20 papers
    assert "In 300 of every 1,000 papers on Tuesday 4 March" in page
    assert "Latest papers that use it" in page and "they paid no royalties" in page
    assert "Two sheaves." in page

    publish(MONDAY + timedelta(days=2), ["A newer sheaf."], of=10)
    page = main(client.get("/words/sheaf/", {"shares": "10"}))
    assert "Earns about 17.78 a day" in page  # 10 × 40 × 4/3 / 30
    assert "133.33 ▼ 11.1%" in page  # from its opening price
    assert "Papers that paid most recently" in page
    assert "A newer sheaf." in page and "Two sheaves." not in page


def test_a_field_has_trends_of_its_own(rising, client):
    for number in range(1, 6):
        for author in "AB":
            day, name = MONDAY + timedelta(days=number), f"{author}{'o' * number} Sample"
            abstracts = ["A cosmic string."] if number > 2 else []
            size = 2 if abstracts else 6
            publish(day, abstracts, of=size, settle=False, authors=(name,), categories=["gr-qc", "cs.DC"])
    trends.refresh()
    physics = main(client.get(TRENDS, {"field": "grp_physics"}))
    assert "cosmic string" in physics and "to 500.0 in 1,000" in physics and "flux rope" not in physics
    listed = client.get("/api/v1/trends/", {"field": "CS"}).json()["results"]
    assert {trend["word"] for trend in listed} == {"flux rope", "knot"}
    assert "Nothing stands out" in client.get(TRENDS, {"field": "econ"}).text


def test_an_unknown_field_is_named(db, client):
    assert "is not a field" in client.get(TRENDS, {"field": "cs.DC"}).text
    assert "is not a field" in client.get("/api/v1/trends/", {"field": "x"}).json()["fields"]["field"]
