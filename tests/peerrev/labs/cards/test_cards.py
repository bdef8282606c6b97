import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from lxml import html

from papers.hiding import set_hidden
from papers.library.importing import import_text
from papers.library.saving import save_paper
from papers.models import Paper
from peerrev.labs import chairing, members, suggesting
from peerrev.labs.models import LONGEST_COMMENT, Comment, Suggestion
from tests.support.labs import add_member, client_of, discussed, found_lab, held_paper, suggested
from tests.support.reading_pages import watch

LISTING = "/papers/cs.DC/"
IN_PLACE = {"HX-Request": "true"}


@pytest.fixture
def paper(agent):
    return Paper.objects.get(abstract="An agent acts.").arxiv_id


@pytest.fixture
def olive(db):
    return found_lab("olive", "Tuesday <club>")


@pytest.fixture
def max_(olive):
    return add_member(olive, "max")


def text_of(element):
    return " ".join(element.text_content().split())


class Card:
    """One paper's part of a page, whose buttons are pressed as by a browser without scripts."""

    def __init__(self, member, paper, url=LISTING):
        self.client, self.paper = client_of(member), paper
        self.page = html.fromstring(self.client.get(url).text)

    @property
    def lines(self):
        return [text_of(line) for line in self.page.xpath("//*[@data-lab=$it]/p", it=f"foot {self.paper}")]

    @property
    def buttons(self):
        found = self.page.xpath("//button[@form='lab-form'][@value=$it][not(@disabled)]", it=self.paper)
        return {text_of(button): button for button in found}

    def press(self, label, **options):
        form, button = self.page.get_element_by_id("lab-form"), self.buttons[label]
        values = dict(form.form_values()) | {button.get("name"): button.get("value")}
        return self.client.post(button.get("formaction", form.action), values, **options)


def test_one_member_suggests_and_another_votes_and_each_returns_to_the_card(paper, olive, max_):
    assert Card(olive, paper).press("Suggest")["Location"] == f"{LISTING}#paper-{paper}"
    card = Card(max_, paper)
    assert (card.lines, list(card.buttons)) == (["Suggested in your lab, 1 vote Vote"], ["Vote"])
    card.press("Vote")
    card.press("Vote")  # in a second tab
    assert Card(olive, paper).lines == ["Suggested in your lab, 2 votes Voted"]
    Card(olive, paper).press("Voted")
    assert Card(olive, paper).lines == ["Suggested in your lab, 1 vote Vote"]


def test_the_line_is_wherever_the_paper_is(paper, olive):
    suggested(olive, paper)
    watch(olive.user, "cs.DC")
    save_paper(user=olive.user, paper=Paper.objects.get(arxiv_id=paper))
    for url in (
        "/",
        "/search/?q=acts",
        "/library/",
        "/words/agent/",
        "/phrases/papers/?q=agent",
        f"/paper/{paper}/",
    ):
        assert Card(olive, paper, url).lines == ["Suggested in your lab, 1 vote Voted"], url


def test_a_librarys_entry_that_the_site_does_not_hold_can_be_suggested(olive):
    import_text(user=olive.user, text="cs/9808001")
    Card(olive, "cs/9808001", "/library/").press("Suggest")
    assert Card(olive, "cs/9808001", "/library/").lines == ["Suggested in your lab, 1 vote Voted"]


def test_someone_in_no_lab_gets_not_a_byte_of_one_from_cards_that_a_member_had_first(
    paper, olive, owner_client
):
    suggested(olive, paper)
    for url in (LISTING, f"/paper/{paper}/"):
        assert Card(olive, paper, url).lines
        for page in (owner_client.get(url).text, Client().get(url).text):
            assert not [trace for trace in ("suggest", "lab-", "data-lab") if trace in page.lower()]
    assert Card(found_lab("otto"), paper).lines == []


def test_five_labs_and_their_suggestions_cost_no_query(paper, olive, owner):
    def queries(client):
        client.get(LISTING)
        with CaptureQueriesContext(connection) as made:
            client.get(LISTING)
        return len(made), sum("labs_suggestion" in query["sql"] for query in made)

    before = queries(client_of(olive))
    for number in range(4):
        member = found_lab("olive", f"Lab {number}")
        for each in Paper.objects.all()[:3]:
            suggested(member, each.arxiv_id)
    assert queries(client_of(olive)) == before and before[1] == 1


def test_a_reader_in_several_labs_is_asked_which_and_told_which(paper, olive):
    second = found_lab("olive", "{Second}")
    suggested(olive, paper)
    card = Card(olive, paper)
    [form] = html.fromstring(card.press("Suggest", follow=True).text).find_class("lab-choice")
    [button] = form.xpath(".//button")
    assert text_of(button) == "Suggest to {Second}"
    answer = card.client.post(button.get("formaction"), dict(form.form_values()) | {"comment": "For us too."})
    assert answer["Location"] == f"{LISTING}#paper-{paper}"
    assert Comment.objects.get(suggestion__lab=second.lab).text == "For us too."
    card = Card(olive, paper)
    assert card.lines == ["Suggested in Tuesday <club>, 1 vote Voted", "Suggested in {Second}, 1 vote Voted"]
    assert "Suggest" not in card.buttons


def test_a_discussed_paper_says_so_and_a_lapsed_one_can_be_suggested_again(paper, olive):
    discussed(olive, paper)
    assert (Card(olive, paper).lines, Card(olive, paper).buttons) == (["Discussed in your lab"], {})
    Suggestion.objects.update(state="lapsed", discussed_on=None)
    assert Card(olive, paper).lines == []
    Card(olive, paper).press("Suggest")
    assert Suggestion.objects.get().state == "open"


@pytest.mark.parametrize(
    ("meanwhile", "status", "said"),
    [
        ("removed", 404, "you are not in it"),
        ("withdrawn", 404, "no longer"),
        ("discussed", 409, "discussed this"),
    ],
)
def test_an_old_page_says_what_has_changed(paper, olive, max_, meanwhile, status, said):
    suggestion = suggested(olive, paper)
    card = Card(max_, paper)
    if meanwhile == "removed":
        members.remove_member(member=olive, handle="max")
    else:
        change = suggesting.withdraw if meanwhile == "withdrawn" else chairing.mark_discussed
        change(member=olive, suggestion_id=suggestion.pk)
    page, part = card.press("Vote"), card.press("Vote", headers=IN_PLACE)
    assert page.status_code == status and said in page.text and said in part.text
    assert "Suggested in" not in part.text and not max_.user.lab_votes.exists()


@pytest.mark.parametrize("headers", [{}, IN_PLACE], ids=["page", "in place"])
@pytest.mark.parametrize("is_removed", [False, True], ids=["too long", "removed"])
def test_a_refused_sentence_is_not_lost(paper, olive, max_, headers, is_removed):
    sentence = "<b>" + "x" * LONGEST_COMMENT
    if is_removed:
        members.remove_member(member=olive, handle="max")
    sent = {"paper": paper, "comment": sentence}
    answer = client_of(max_).post(f"/labs/{olive.lab_id}/card/suggest/", sent, headers=headers)
    assert html.fromstring(answer.text).xpath("//textarea/text()") == [sentence]
    assert not Suggestion.objects.exists()


@pytest.mark.parametrize("has_company", [False, True])
def test_undo_deletes_a_suggestion_unless_someone_has_joined_in(paper, olive, max_, has_company):
    card = Card(olive, paper)
    [undo] = html.fromstring(card.press("Suggest", headers=IN_PLACE).text).xpath(
        "//*[@data-undo]/@formaction"
    )
    if has_company:
        Card(max_, paper).press("Vote")
    card.client.post(undo, {"paper": paper})
    assert Card(max_, paper).lines == (["Suggested in your lab, 1 vote Voted"] if has_company else [])


def test_a_refreshed_card_says_nothing_of_a_hidden_paper(olive):
    paper = held_paper()
    suggested(olive, paper)
    assert "1 vote" in client_of(olive).get("/labs/card/", {"paper": paper}).text
    set_hidden(paper=Paper.objects.get(), hidden=True)
    assert "vote" not in client_of(olive).get("/labs/card/", {"paper": paper}).text
