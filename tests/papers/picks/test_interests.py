import pytest
from lxml import html

from papers.library.importing import import_text
from papers.library.saving import save_paper, unsave_paper
from papers.picks import corpus, gathering, interests
from papers.picks.engine import grouping
from papers.picks.engine.naming import name_words
from papers.picks.engine.terms import Text
from papers.picks.interests import add_interest, interests_of, rename_interest, set_state
from papers.picks.models import Interest
from papers.picks.rankings import ranking_for
from tests.support.factories import TUESDAY
from tests.support.libraries import bib
from tests.support.subjects import WORDS, keys, text_on


def picked(user):
    ranking = ranking_for(user, TUESDAY)
    return {pick.key for pick in ranking.picks} if ranking else set()


def test_interests_are_found_and_named_by_their_words(reader, monday):
    comets, knots = interests_of(reader)
    assert (set(comets.members), set(knots.members)) == (keys(monday["comets"]), keys(monday["knots"][:2]))
    assert set(comets.name.lower().replace(",", "").split()) <= set(WORDS["comets"].split())


def test_an_interest_stays_the_same_as_the_library_grows(reader, tuesday):
    comets, knots = interests_of(reader)
    rename_interest(interest=knots, name="  Knot\ntheory ")
    for paper in tuesday["comets"][:2] + tuesday["knots"][:2] + tuesday["bees"][:1]:
        save_paper(user=reader, paper=paper)
        grown = interests_of(reader)
    assert [(each.id, each.name) for each in grown[:2]] == [
        (comets.id, comets.name),
        (knots.id, "Knot theory"),
    ]
    assert [len(each.members) for each in grown] == [7, 4, 1]


def test_a_large_library_is_sorted_in_batches_into_a_limited_number(owner, monday, monkeypatch):
    monkeypatch.setattr(gathering, "BATCH", 20)
    monkeypatch.setattr(grouping, "MOST_GROUPS", 5)
    texts = [text_on(subject, number) for number in range(12) for subject in WORDS]
    import_text(
        user=owner, text="".join(bib(f"k{n}", f"{t} {n}", abstract=a) for n, (t, a) in enumerate(texts))
    )
    assert [len(each.members) for each in interests_of(owner)] == [24, 12, 12, 12, 12]


@pytest.mark.parametrize("state", ["paused", "removed"])
def test_a_paused_or_removed_interest_brings_no_picks_until_it_is_back(reader, tuesday, state):
    comets, _ = interests_of(reader)
    set_state(interest=comets, state=state)
    assert picked(reader) == keys(tuesday["knots"])
    assert (reader.saved_papers.count(), len(interests_of(reader))) == (7, 2)
    set_state(interest=comets, state="active")
    assert picked(reader) == keys(tuesday["knots"] + tuesday["comets"])


def test_an_interest_goes_with_its_papers_unless_she_has_named_it(reader, monday):
    rename_interest(interest=interests_of(reader)[1], name="Knots")
    for paper in monday["comets"] + monday["knots"]:
        unsave_paper(user=reader, paper=paper)
    assert [each.name for each in interests_of(reader)] == ["Knots"]
    assert picked(reader) == set()


def test_a_paused_interest_goes_with_its_papers(reader, monday):
    set_state(interest=interests_of(reader)[1], state="paused")
    for paper in monday["knots"]:
        unsave_paper(user=reader, paper=paper)
    assert [len(each.members) for each in interests_of(reader)] == [5]


def test_a_typed_interest_can_be_brought_back_while_there_is_room(reader, owner_client, tuesday, monkeypatch):
    monkeypatch.setattr(interests, "MOST_DESCRIBED", 1)
    bees = set_state(interest=add_interest(user=reader, description="bee colony foraging"), state="removed")
    save_paper(user=reader, paper=tuesday["comets"][0])
    assert not picked(reader) & keys(tuesday["bees"])
    assert (
        "brings picks again"
        in owner_client.post(f"/interests/{bees.id}/", {"state": "active"}, follow=True).text
    )
    assert picked(reader) >= keys(tuesday["bees"])

    set_state(interest=bees, state="removed")
    glass = add_interest(user=reader, description="amorphous glass")
    assert (
        "Remove one first"
        in owner_client.post(f"/interests/{bees.id}/", {"state": "active"}, follow=True).text
    )
    set_state(interest=glass, state="removed")
    assert [each.description for each in interests_of(reader) if not each.members] == ["amorphous glass"]


def test_a_name_is_made_of_whole_phrases(owner, monday):
    titles = [
        "Simulation-Based Inference for Comets",
        "Calibrated simulation-based inference, at last",
        "On simulation-based inference with few draws",
    ]
    import_text(user=owner, text="".join(bib(f"k{n}", title) for n, title in enumerate(titles)))
    assert interests_of(owner)[0].words[0] == "simulation-based inference"


def test_a_name_leaves_out_phrases_that_would_make_it_long():
    words = ["simulation-based inference", "neural posterior", "normalizing flow"]
    assert Interest(words=words).name == "simulation-based inference, neural posterior"
    assert Interest(words=["knots", "braids", "links", "tangles"]).name == "knots, braids, links"


def test_a_papers_own_page_shows_her_rating_and_a_visitors_has_none(reader, owner_client, client, monday):
    address = monday["bees"][0].get_absolute_url()
    page = html.fromstring(owner_client.post(f"{address}rate/", {"rating": -1}, follow=True).content)
    assert page.xpath("//button[@form='rate']/@value") == ["1", "0"]
    client.logout()
    assert "Less like this" not in client.get(address).text


def test_a_rename_made_while_her_papers_are_being_sorted_is_kept(reader, tuesday, monkeypatch):
    comets, _ = interests_of(reader)
    save_paper(user=reader, paper=tuesday["comets"][0])
    name = gathering._name
    monkeypatch.setattr(
        gathering, "_name", lambda *given: (rename_interest(interest=comets, name="Mine"), name(*given))
    )
    assert ("Mine", 6) in [(each.name, len(each.members)) for each in interests_of(reader)]


@pytest.mark.parametrize("description", ["bee colony foraging", " ".join(text_on("bees", 1) * 2)])
def test_a_few_words_or_an_abstract_make_an_interest(owner, tuesday, description):
    added = add_interest(user=owner, description=description)
    assert add_interest(user=owner, description=f" {description.upper()}\r\n") == added
    assert picked(owner) == keys(tuesday["bees"])
    assert 0 < len(added.name) <= 60


@pytest.mark.parametrize("description", ["", "of the", "\0", "bee " * 2000])
def test_an_interest_without_words_or_with_too_many_is_refused(owner, description):
    with pytest.raises(interests.InvalidInterest):
        add_interest(user=owner, description=description)


def test_interests_can_be_added_to_a_site_without_papers_up_to_a_limit(owner, monkeypatch):
    monkeypatch.setattr(interests, "MOST_DESCRIBED", 1)
    assert add_interest(user=owner, description="γ-ray 天文").name == "γ-ray 天文"
    with pytest.raises(interests.TooManyInterests):
        add_interest(user=owner, description="knots")


def test_the_page_adds_renames_and_removes_and_keeps_text_as_text(reader, owner_client):
    def post(path, **fields):
        return html.fromstring(owner_client.post(path, fields, follow=True).content)

    page = post("/interests/", text="<b>bee</b> colony")
    assert page.xpath("//section/h2/text()")[-1] == "<b>bee</b> colony"
    comets = interests_of(reader)[0]
    assert post(f"/interests/{comets.id}/", name="Ice", shown="").xpath("//section/h2/text()")[0] == "Ice"
    page = post(f"/interests/{comets.id}/", state="removed")
    assert page.xpath("//form[button='Bring back' or contains(button, 'Bring back')]/span/text()") == ["Ice"]
    assert post("/interests/", text="of the").xpath("//textarea/text()") == ["of the"]


def test_nobody_else_can_change_an_interest(reader, other, client):
    comets = interests_of(reader)[0]
    client.force_login(other)
    assert comets.name not in client.post(f"/interests/{comets.id}/", {"state": "paused"}, follow=True).text
    assert interests_of(reader)[0].state == "active"


def test_a_rating_is_given_by_form_or_script_listed_and_undone(reader, owner_client, monday):
    paper = monday["bees"][0]
    address = f"/paper/{paper.arxiv_id}/rate/"
    assert owner_client.post(address, {"rating": 1, "next": "/"}).url == f"/#paper-{paper.arxiv_id}"
    answer = owner_client.post(address, {"rating": -1}, headers={"HX-Request": "true"})
    assert "picks:rated" in answer["HX-Trigger"] and reader.ratings.get().value == -1
    assert "Less like" in owner_client.get("/interests/").text
    assert owner_client.post(address, {"rating": "much"}).status_code == 400
    owner_client.post(address, {"rating": 0})
    assert not reader.ratings.exists()


def test_one_paper_is_named_by_the_words_of_its_title_that_its_abstract_repeats(monday):
    text = Text(
        "Unlocking and Promoting Comet Tails", "We image comet tails. Dust in comet tails is old dust."
    )
    assert name_words(corpus.current_background(), [text], count=3) == ["comet tails"]


@pytest.mark.parametrize(
    ("description", "is_used"),
    [("qwertyzzz", False), ("the qwertyzzz of 天文", False), ("qwertyzzz colonies", True), ("Bees", True)],
)
def test_she_is_told_if_no_paper_uses_her_words(owner, owner_client, monday, description, is_used):
    page = owner_client.post("/interests/", {"text": description}, follow=True).text
    assert ("now include" in page, "no paper on this site uses" in page) == (is_used, not is_used)
    assert owner.interests.get().description == description


@pytest.mark.parametrize(
    "typed", ["{}", "arXiv:{}v2", "https://arxiv.org/abs/{}", "arxiv.org/pdf/{} and doi:10.1234/invented"]
)
def test_a_papers_id_is_no_interest_but_can_be_imported(owner, owner_client, monday, typed):
    paper = monday["bees"][0]
    answer = owner_client.post("/interests/", {"text": typed.format(paper.arxiv_id)})
    assert answer.status_code == 400 and not owner.interests.exists()
    (button,) = html.fromstring(answer.content).xpath("//button[contains(., 'Import it')]")
    (form,) = button.iterancestors("form")
    added = monday["bees"][1]
    form.fields["text"] += f" {added.arxiv_id}"
    assert not button.get("name")
    preview = owner_client.post(button.get("formaction"), dict(form.form_values()), follow=True)
    assert paper.title_text in preview.text and added.title_text in preview.text


def test_an_old_page_does_not_rename_what_has_a_newer_name(reader, client):
    client.force_login(reader)
    address = f"/interests/{interests_of(reader)[0].id}/"
    for _ in range(2):
        assert "now called “Ice”" in client.post(address, {"name": "Ice", "shown": ""}, follow=True).text
    assert "You typed: Dust" in client.post(address, {"name": "Dust", "shown": ""}, follow=True).text
    assert interests_of(reader)[0].name == "Ice"
    client.post(address, {"name": "Dust", "shown": "Ice"})
    assert interests_of(reader)[0].name == "Dust"


def test_words_may_come_with_an_id(owner, monday):
    assert add_interest(user=owner, description="bee colonies, as in arXiv:1906.00020")


def test_the_words_under_an_interest_add_to_its_name(reader, owner_client):
    def facts():
        lines = html.fromstring(owner_client.get("/interests/").content).xpath("//section/p[1]")
        return [line.xpath("*/text()") for line in lines]

    add_interest(user=reader, description="Tidal disruption events")
    comets = interests_of(reader)[0]
    assert facts()[-1] == ["Added by you"]
    assert f"{comets.name}, {facts()[0][1]}" == ", ".join(comets.words)
    rename_interest(interest=comets, name="Mine")
    assert facts()[0] == ["5 papers", ", ".join(comets.words)]
