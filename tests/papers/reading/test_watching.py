import pytest
from django.test import Client

from accounts.models import User
from papers import taxonomy
from papers.reading import watches
from tests.support.factories import PASSWORD

HTMX = {"HX-Request": "true"}


def watched(user):
    return [watch.value for watch in watches.watches_of(user)]


def test_the_button_watches_and_unwatches_a_category(owner, owner_client):
    assert "Unwatch Distributed Computing" in owner_client.post("/watch/CS.dc/", headers=HTMX).text
    assert watched(owner) == ["cs.DC"]
    owner_client.post("/watch/cs.DC/", {"stop": "1"})
    assert watched(owner) == []


def test_a_merged_listing_watches_each_of_its_categories_once(owner, owner_client):
    owner_client.post("/watch/cs.OS/")
    owner_client.post("/watch/cs.DC+cs.OS/")
    assert watched(owner) == ["cs.OS", "cs.DC"]


def test_an_author_is_watched_as_a_search(owner, owner_client):
    answer = owner_client.post("/watch/?q=+author:%22Ann++Example%22", headers=HTMX)
    assert "Unwatch this author" in answer.text
    watches.watch_author(user=owner, name='"Ann Example"')
    assert [watch.name for watch in watches.watches_of(owner)] == ["By Ann Example"]


@pytest.mark.parametrize(
    ("press", "value", "back"),
    [("/watch/cs.DC/", "cs.DC", "/papers/cs.DC/"), ("/watch/?q=a%26b%20c", "a&b c", "/search/?q=a%26b+c")],
)
def test_a_visitor_who_presses_watch_is_watching_after_signing_up(db, client, press, value, back):
    sign_up = client.get(press)["Location"]
    details = {"username": "newcomer", "email": "newcomer@example.org", "password1": PASSWORD}
    resumed = client.get(client.post(sign_up, details)["Location"])
    assert resumed["Location"] == back
    assert watched(User.objects.get(username="newcomer")) == [value]


def test_a_link_from_elsewhere_only_offers_the_button(owner, owner_client):
    assert "Watch Distributed Computing" in owner_client.get("/watch/cs.DC/").text
    assert watched(owner) == []


def test_a_press_after_the_sign_in_has_expired_leads_to_signing_in(db):
    assert Client().post("/watch/cs.DC/", headers=HTMX)["HX-Redirect"].startswith("/accounts/login/")


@pytest.mark.parametrize("query", ["", "%00", "---", "x" * 301])
def test_a_search_that_cannot_be_watched_is_refused_beside_the_button(owner, owner_client, query):
    assert 'class="refusal"' in owner_client.post(f"/watch/?q={query}", headers=HTMX).text
    assert watched(owner) == []


def test_searches_have_a_limit_that_leaves_categories_free(owner):
    for number in range(50):
        watches.watch_search(user=owner, query=f"topic{number}")
    watches.watch_search(user=owner, query="topic7")
    with pytest.raises(watches.CannotWatch, match="50 searches"):
        watches.watch_search(user=owner, query="another")
    watches.watch_subjects(user=owner, subjects=[taxonomy.subject("cs.DC")])
    assert len(watched(owner)) == 51
