import re

import pytest

from accounts import sanctions
from papers.hiding import set_hidden
from papers.imports.storing import store_records
from papers.library import tagging
from papers.library.importing import import_text
from papers.library.merging import merge_arrivals
from papers.models import Paper
from tests.support.factories import record
from tests.support.libraries import bib, form_on, skipped

TORI = "2503.00010"


@pytest.fixture
def tag(owner):
    store_records([record(TORI, title="Knotted tori")])
    fields = {"keywords": "Thesis, secret plan", "annote": "A private thought"}
    book = {"author": r"Garc{\'i}a M{\'a}rquez, Ana and {Alpha and Beta} and others", "year": "1998"}
    text = bib("arxiv-x", eprint=TORI, **fields) + bib(
        "garcia98", r"On $\mathbb{R}$ \input{x}", **book, **fields
    )
    import_text(user=owner, text=text + bib("untagged", "Tails") + bib("", eprint="2503.00099", **fields))
    return owner.library_tags.get(name="thesis")


@pytest.fixture
def address(owner_client, tag):
    for _ in range(2):
        owner_client.post(f"/library/tags/{tag.pk}/", {"action": "issue"})
    return re.search(r"/library/live/[\w-]+\.bib", owner_client.get(f"/library/tags/{tag.pk}/").text)[0]


def keys(response):
    return re.findall(r"^@(?!preamble)\w+\{(.*),", response.text, re.MULTILINE)


def test_a_tag_narrows_the_page_and_its_exports(owner_client, tag):
    assert "3 papers" in owner_client.get("/library/?tag=thesis").text
    assert "Tails" not in owner_client.get("/library/export.csv?tag=thesis").text
    export = owner_client.get("/library/export.bib?tag=thesis&q=knotted")
    assert keys(export) == [f"arxiv-{TORI}"] and "keywords = {secret plan, thesis}" in export.text
    assert owner_client.get("/library/", {"tag": "\0"}).status_code == 200


def test_live_bibtex_has_the_tags_papers_and_nothing_private(client, address):
    response = client.get(address)
    assert keys(response) == [f"arxiv-{TORI}", "garcia98", "arxiv-2503.00099"]
    assert r"{Garc{\'{\i}}a M{\'{a}}rquez, Ana and {{}Alpha and Beta} and others}" in response.text
    assert not re.search(r"private|secret plan|\\input", response.text)
    assert "private" in response["Cache-Control"] and not response.cookies
    assert client.get(address, headers={"If-None-Match": response["ETag"]}).status_code == 304


def test_keys_stay_as_papers_arrive_and_others_are_imported(client, owner, address):
    before = keys(client.get(address))
    store_records([record("2503.00099")])
    assert merge_arrivals() == 1
    source = import_text(user=owner, text=bib("GARCIA98", "Another book", author="Ann Lee", year="2001"))
    assert "citation key" in source.rows.get().reason and skipped(source) == []
    assert owner.own_entries.get(year=2001).citation_key == "lee2001another"
    assert keys(client.get(address)) == before


def test_a_hidden_paper_leaves_it(client, address):
    set_hidden(paper=Paper.objects.get(), hidden=True)
    assert TORI not in client.get(address).text


def test_an_address_stops_when_it_is_revoked_but_not_by_a_page_that_showed_another(
    client, owner_client, tag, address
):
    action, fields = form_on(owner_client, f"/library/tags/{tag.pk}/", "button")
    owner_client.post(action, fields | {"action": "revoke"})
    assert client.get(address).status_code == 404
    tagging.issue_address(tag=tag)
    owner_client.post(action, fields | {"action": "revoke"})
    assert client.get(tag.live_path).status_code == 200 and tag.live_path != address


def test_an_address_stops_while_its_owner_cannot_sign_in(client, owner, moderator, address):
    sanctions.suspend(moderator=moderator, user=owner, scope="signing_in", until=None, reason="A reason.")
    assert client.get(address).status_code == 404


def test_deleting_a_tag_keeps_its_papers(client, owner_client, tag, address):
    page, secret = f"/library/tags/{tag.pk}/", tag.user.library_tags.get(pk=tag.pk).secret
    from_an_old_page = owner_client.post(page, {"action": "delete"}, follow=True)
    assert "Nothing was deleted" in from_an_old_page.text and client.get(address).status_code == 200
    for _ in range(2):
        assert "gone" in owner_client.post(page, {"action": "delete", "shown": secret[:6]}, follow=True).text
    assert client.get(address).status_code == 404 and "4 papers" in owner_client.get("/library/").text


def test_all_that_a_search_found_can_be_tagged_unless_the_page_is_old(owner_client, owner, tag):
    action, fields = form_on(owner_client, "/library/?q=knotted+OR+tails", "input[@name='shown']")
    owner_client.post(action, fields | {"tags": "Both"})
    assert keys(owner_client.get("/library/export.bib?tag=both")) == [f"arxiv-{TORI}", "untagged"]
    import_text(user=owner, text=bib("more", "More tails"))
    assert "has changed" in owner_client.post(action, fields | {"tags": "late"}, follow=True).text
    owner.own_entries.filter(title="Tails").delete()
    assert "has changed" in owner_client.post(action, fields | {"tags": "late"}, follow=True).text
    assert not owner.library_tags.filter(name="late").exists()


def test_unsaving_a_tagged_paper_asks_first(owner_client, owner, tag):
    owner.saved_papers.update(note="")
    assert "tagged “secret plan”" in owner_client.post(f"/paper/{TORI}/unsave/", follow=True).text
    assert owner.saved_papers.exists()


def test_tags_past_the_limit_are_left_out_with_a_word(owner, monkeypatch):
    monkeypatch.setattr(tagging, "MOST_TAGS", 1)
    source = import_text(user=owner, text=bib("a", "Tails", keywords="a, b"))
    assert "tags were left out" in source.rows.get().reason and owner.own_entries.get().tag_names == ["a"]
    with pytest.raises(tagging.InvalidTag):
        tagging.change_tags(item=owner.own_entries.get(), add={"c"})
