import pytest
from django.test import Client
from lxml import html

from peerrev.moderation.models import Report
from peerrev.web import unsent
from tests.support.factories import PASSWORD

ADDRESS = "/report/word/agent/"
REPORT = {"ground": "other", "text": "</textarea> & more", "typed": "text"}


def sign_in(client, user):
    return client.post(
        "/accounts/login/?next=/unsent/", {"login": user.username, "password": PASSWORD}, follow=True
    )


def offered(response):
    forms = html.fromstring(response.text).xpath("//main//form[@action]")
    return {form.action: dict(form.form_values()) for form in forms}


def test_forms_of_two_tabs_wait_through_signing_in_until_sent_or_discarded(client, owner, agent):
    assert client.post(ADDRESS, REPORT).url == "/accounts/login/?next=/unsent/"
    client.post("/report/word/torus/", REPORT | {"text": "Another."})
    forms = offered(sign_in(client, owner))
    assert [form["text"] for form in forms.values()] == [REPORT["text"], "Another."]
    assert not Report.objects.exists()

    client.post(ADDRESS, forms[ADDRESS])
    assert Report.objects.get().text == REPORT["text"]
    assert list(offered(client.get("/unsent/"))) == ["/report/word/torus/"]
    assert offered(client.post("/unsent/", {"discard": "/report/word/torus/"}, follow=True)) == {}


def test_a_form_sent_in_place_takes_the_whole_window_to_sign_in(client, agent):
    response = client.post(ADDRESS, REPORT, headers={"HX-Request": "true"})
    assert response["HX-Redirect"] == "/accounts/login/?next=/unsent/"


def test_passwords_and_codes_are_never_kept(client, agent):
    client.post(ADDRESS, REPORT | {"password": "hunter2", "code": "987654", "typed": ["text", "code"]})
    kept = client.session["unsent"][ADDRESS]
    assert {name for name, _ in kept["typed"] + kept["hidden"]} == {"ground", "text", "typed"}


def test_a_form_with_nothing_typed_just_leads_to_signing_in(client, agent):
    assert client.post(ADDRESS, REPORT | {"text": " "}).url == f"/accounts/login/?next={ADDRESS}"


@pytest.mark.parametrize(
    ("origin", "status"), [("http://testserver", 302), ("http://other.example", 403), ("", 403)]
)
def test_only_this_sites_forms_are_offered_again_after_a_bad_token(owner, agent, origin, status):
    client = Client(enforce_csrf_checks=True, headers={"Origin": origin} if origin else {})
    client.force_login(owner)
    assert client.post(ADDRESS, REPORT).status_code == status
    assert bool(offered(client.get("/unsent/"))) == (status == 302)
    assert not Report.objects.exists()


def test_what_is_too_long_to_keep_is_shown_to_be_copied(client, agent):
    text = "word " * unsent.MOST_CHARACTERS
    response = client.post(ADDRESS, REPORT | {"text": text})
    assert response.status_code == 403 and text in response.text
    assert "unsent" not in client.session
