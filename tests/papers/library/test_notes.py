"""No page loses a note: not an old one, nor one whose paper has been hidden or whose session has ended."""

import pytest
from django.test import Client

from papers.hiding import set_hidden
from papers.imports.storing import store_records
from papers.library.importing import import_text
from papers.library.saving import save_paper
from papers.models import Paper
from tests.support.factories import PASSWORD, record
from tests.support.libraries import bib, form_in, form_on

TORI = "2503.00010"
HTMX = {"HX-Request": "true"}


@pytest.fixture
def paper(db):
    store_records([record(TORI, title="Knotted tori")])
    return Paper.objects.get()


@pytest.fixture(params=["saved paper", "own entry"])
def item(request, owner, paper):
    import_text(
        user=owner, text=bib("a", "Tails", annote="First", eprint=TORI * (request.param == "saved paper"))
    )
    return owner.saved_papers.first() or owner.own_entries.get()


def now(item):
    item = type(item).objects.get()
    return item.note, item.tag_names


@pytest.mark.parametrize("headers", [{}, HTMX])
@pytest.mark.parametrize(("choice", "kept"), [({"keep": "both"}, "From B\n\nFrom A"), ({}, "From A")])
def test_a_second_tab_is_shown_both_notes_and_chooses(owner_client, item, headers, choice, kept):
    action, fields = form_on(owner_client, "/library/")
    owner_client.post(action, fields | {"note": "From B"})
    asked = owner_client.post(action, fields | {"note": "From A"}, headers=headers)
    assert "From A" in asked.text and "From B" in asked.text and now(item) == ("From B", [])
    asked.content = f"<main>{asked.text}</main>"
    action, fields = form_in(asked)
    for _ in range(2):
        owner_client.post(action, fields | choice)
    assert now(item) == (kept, [])


def test_sending_a_note_twice_is_no_conflict(owner_client, item):
    action, fields = form_on(owner_client, "/library/")
    assert [owner_client.post(action, fields | {"note": "Two\r\nlines"}).status_code for _ in "12"] == [
        302,
        302,
    ]


def test_an_old_page_changes_only_what_was_changed_on_it(owner_client, item):
    action, fields = form_on(owner_client, "/library/")
    owner_client.post(action, fields | {"note": "Newer", "tags": "One, two"})
    owner_client.post(action, fields | {"tags": "three"})
    assert now(item) == ("Newer", ["one", "three", "two"])
    action, fields = form_on(owner_client, "/library/")
    owner_client.post(action, fields | {"tags": "ONE; three"})
    assert now(item) == ("Newer", ["one", "three"])


def test_a_refused_tag_keeps_the_note_that_was_typed_with_it(owner_client, item):
    action, fields = form_on(owner_client, "/library/")
    refused = owner_client.post(action, fields | {"note": "Second", "tags": "x" * 101})
    assert "100 characters" in refused.text and now(item) == ("First", [])
    action, fields = form_in(refused)
    owner_client.post(action, fields | {"tags": "x"})
    assert now(item) == ("Second", ["x"])


def test_removing_deletes_only_the_note_that_was_shown_and_can_be_repeated(owner_client, item):
    is_entry = hasattr(item, "title")
    question = f"/library/entries/{item.pk}/remove/" if is_entry else f"/paper/{TORI}/unsave/"
    action, fields = form_on(owner_client, question, having="input[@name='with_note']")
    type(item).objects.update(note="Written since")
    asked_again = owner_client.post(action, fields, follow=True)
    assert "has changed" in asked_again.text and "Written since" in asked_again.text
    action, fields = form_in(asked_again, having="input[@name='with_note']")
    assert [owner_client.post(action, fields).status_code for _ in "12"] == [302, 302]
    assert not type(item).objects.exists()


def test_a_note_outlives_its_session(owner_client, item):
    action, fields = form_on(owner_client, "/library/")
    client = Client()
    sign_in = client.post(action, fields | {"note": "Typed late", "typed": ["note", "tags"]})["Location"]
    action, fields = form_in(client.post(sign_in, {"login": "owner", "password": PASSWORD}, follow=True))
    client.post(action, fields)
    assert now(item) == ("Typed late", [])


def test_a_note_on_an_entry_that_has_gone_is_given_back(owner_client, owner):
    import_text(user=owner, text="1906.00020")
    action, fields = form_on(owner_client, "/library/")
    owner.own_entries.all().delete()
    assert "Still typing" in owner_client.post(action, fields | {"note": "Still typing"}).text


def test_a_hidden_paper_is_explained_and_its_note_can_be_read_changed_and_removed(owner_client, owner, paper):
    saved = save_paper(user=owner, paper=paper, note="First")
    old_action, old_fields = form_on(owner_client, f"/paper/{TORI}/")
    set_hidden(paper=paper, hidden=True)
    owner_client.post(old_action, old_fields | {"note": "Second"})
    action, fields = form_on(owner_client, "/library/")
    for path in ("/library/", "/library/?hidden=1", action, f"{action}remove/"):
        page = owner_client.get(path).text
        assert "moderator has hidden" in page and "Second" in page
        assert "Knotted" not in page and TORI not in page
    assert "Second" not in owner_client.get("/library/?q=knotted").text
    owner_client.post(action, fields | {"note": "Third"})
    assert now(saved) == ("Third", [])
    owner_client.post(*form_on(owner_client, f"{action}remove/", having="input[@name='with_note']"))
    assert not owner.saved_papers.exists()
