import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse
from lxml import html

from papers.reading.watches import watched_subjects
from peerrev.moderation.models import Report
from peerrev.web import unsent
from tests.support.factories import PASSWORD
from tests.support.libraries import bib
from tests.support.reading_pages import add

ADDRESS = "/report/word/agent/"
REPORT = {"ground": "other", "text": "</textarea> & more", "typed": "text"}


def sign_in(client, user):
    return client.post(
        "/accounts/login/?next=/unsent/", {"login": user.username, "password": PASSWORD}, follow=True
    )


def offered(response):
    forms = html.fromstring(response.text).xpath("//main//form[@action]")
    return {form.action: dict(form.form_values()) for form in forms}


def fields_of(response, having):
    """As a browser would send them, with every value of a name."""
    (form,) = html.fromstring(response.text).xpath(f"//main//form[.//*[@name='{having}']]")
    fields = {}
    for name, value in form.form_values():
        fields.setdefault(name, []).append(value)
    return form.get("action") or response.wsgi_request.get_full_path(), fields


def sent_too_late(owner, path, **given):
    """Fills in a page's form, sends it after the session has ended, and signs in again."""
    client = Client()
    client.force_login(owner)
    action, fields = fields_of(client.get(path), next(iter(given)))
    client.logout()
    assert "Your form is kept" in client.post(action, fields | given, follow=True).text
    return client, sign_in(client, owner)


def test_forms_of_two_tabs_wait_through_signing_in_until_sent_or_discarded(client, owner, agent):
    assert client.post(ADDRESS, REPORT).url == "/accounts/login/?next=/unsent/"
    client.post("/report/word/torus/", REPORT | {"text": "Another."})
    forms = offered(sign_in(client, owner))
    assert [form["text"] for form in forms.values()] == [REPORT["text"], "Another."]
    assert not Report.objects.exists()

    assert '<a href="/unsent/">More of' in client.post(ADDRESS, forms[ADDRESS], follow=True).text
    assert Report.objects.get().text == REPORT["text"]
    assert list(offered(client.get("/unsent/"))) == ["/report/word/torus/"]
    assert (
        offered(client.post("/unsent/", {"discard": forms["/report/word/torus/"]["kept"]}, follow=True)) == {}
    )


def test_two_forms_for_one_address_are_both_kept_and_a_repeat_is_not(client, owner, agent):
    def waiting(page):
        return html.fromstring(page.text).xpath("//main//textarea/text()")

    for text in "One.", "Two.", "Two.":
        client.post(ADDRESS, REPORT | {"text": text})
    assert waiting(sign_in(client, owner)) == ["One.", "Two."]
    client.post(ADDRESS, REPORT | {"text": "One."})
    assert waiting(client.get("/unsent/")) == ["Two."]


def test_a_form_sent_in_place_takes_the_whole_window_to_sign_in(client, agent):
    response = client.post(ADDRESS, REPORT, headers={"HX-Request": "true"})
    assert response["HX-Redirect"] == "/accounts/login/?next=/unsent/"


def test_passwords_and_codes_are_never_kept(client, agent):
    client.post(ADDRESS, REPORT | {"password": "hunter2", "code": "987654", "typed": ["text", "code"]})
    (kept,) = client.session["unsent"].values()
    assert {name for name, _ in kept["typed"] + kept["hidden"]} == {"ground", "text", "typed"}


def test_a_form_with_nothing_typed_just_leads_to_signing_in(client, agent):
    assert client.post(ADDRESS, REPORT | {"text": " "}).url == f"/accounts/login/?next={ADDRESS}"


@pytest.mark.parametrize(("headers", "leads_on"), [({}, "Location"), ({"HX-Request": "true"}, "HX-Redirect")])
def test_a_press_that_did_nothing_says_so(client, db, headers, leads_on):
    for address in (
        reverse("lab-card-vote", args=[1, 1]),
        reverse("watch", args=["cs.DC"]),
        reverse("reading-settings"),
        "/portfolio/privacy/",
    ):
        answer = client.post(address, headers=headers)
        assert client.get(answer[leads_on]).text.count("so that was not done") == 1, address
    assert "not done" not in client.post("/accounts/logout/", follow=True).text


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


@pytest.mark.parametrize("path", ["/", "/reading/categories/"])
def test_ticked_categories_are_kept(owner, path):
    client, page = sent_too_late(owner, path, subject=["cs.DC", "hep-th"])
    client.post(*fields_of(page, "subject"))
    assert [subject.code for subject in watched_subjects(owner)] == ["cs.DC", "hep-th"]


def test_her_name_and_the_papers_that_she_ticked_under_it_are_kept(owner):
    paper = add("Her own work", authors=("Ann Bee",))
    client, page = sent_too_late(owner, "/", name="Ann Bee")
    found = client.post(*fields_of(page, "name")).url
    client, page = sent_too_late(owner, found, paper=paper.id.text)
    client.post(*fields_of(page, "paper"))
    assert owner.saved_papers.get().paper_id == paper.id.key


@pytest.mark.parametrize("path", ["/", "/library/import/"])
def test_a_file_is_asked_for_again(owner, path):
    def file():
        return SimpleUploadedFile("hers.bib", bib("hers", "Pollen and nectar").encode())

    client, page = sent_too_late(owner, path, file=file())
    assert "“hers.bib” could not be kept" in page.text and 'enctype="multipart/form-data"' in page.text
    assert "Pollen" not in str(client.session["unsent"])
    action, fields = fields_of(page, "file")
    assert "Pollen and nectar" in client.post(action, fields | {"file": file()}, follow=True).text
