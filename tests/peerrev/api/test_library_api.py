import pytest

from papers.imports.storing import store_records
from peerrev.api import library_imports
from tests.support.factories import record
from tests.support.libraries import bib, exported

TORI = "2503.00010"


@pytest.fixture
def call(owner_api):
    store_records([record(TORI)])

    def call(method, path, status=200, **body):
        send, address = getattr(owner_api, method), f"/api/v1/library/{path}"
        response = send(address) if method == "get" else send(address, body, "application/json")
        assert response.status_code == status, response.text
        return response.json() if response.content else None

    return call


def test_an_import_says_what_it_added_and_skipped_and_can_be_undone(call):
    text = exported("zotero.bib") + "@misc{x,\0 year=1}"
    first, second = call("post", "import/", text=text), call("post", "import/", text=text)
    assert (first["added"], second["added"], len(second["skipped"])) == (3, 0, 4)
    assert first["skipped"] == [{"line": 34, "entry": "x", "reason": "It has no title, arXiv id or DOI."}]
    (saved,) = call("get", "")["results"]
    assert set(saved) == {"paper", "note", "saved_at"} and len(call("get", "entries/")["results"]) == 2
    call("delete", f"import/{first['id']}/", 204)
    assert call("get", "")["results"] == call("get", "entries/")["results"] == []


def test_an_import_may_be_larger_than_other_requests_but_has_a_limit(call, monkeypatch):
    text = "%" + "x" * 3_000_000 + "\n" + bib("a", "Tails")
    assert call("post", "import/", text=text)["added"] == 1
    monkeypatch.setattr(library_imports, "LARGEST_BODY", 1_000_000)
    assert "MB at most" in call("post", "import/", 400, text=text)["detail"]
    assert call("post", "import/", 400, text='[{"title"')["code"] == "unreadable_import"


def test_tags_are_set_listed_and_given_an_address(call, client):
    call("post", "import/", text=bib("own", "Tails"))
    (entry,) = call("get", "entries/")["results"]
    changed = call("patch", f"entries/{entry['id']}/", note="Private", tags=["Thesis"])
    assert (changed["note"], changed["tags"], changed["citation_key"]) == ("Private", ["thesis"], "own")
    call("put", f"{TORI}/tags/", tags=["old"])
    assert (
        call("put", f"{TORI}/tags/", tags=["thesis"]) == call("get", f"{TORI}/tags/") == {"tags": ["thesis"]}
    )
    assert len(call("get", "?tag=thesis")["results"]) == 1 and call("get", "?tag=old")["results"] == []
    assert call("get", "bibtex/?tag=thesis")["bibtex"].count("keywords = {thesis}") == 2
    (tag,) = call("get", "tags/")["results"]
    address = call("put", f"tags/{tag['id']}/address/")["url"]
    assert tag["papers"] == client.get(address).text.count("@") == 2
    call("delete", f"tags/{tag['id']}/address/", 204)
    assert client.get(address).status_code == 404
