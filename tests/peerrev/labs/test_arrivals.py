"""Following an invitation's link."""

import re

import pytest
from django.test import Client

from accounts import rate_limits
from accounts.models import OutgoingMail
from peerrev.labs import invitations, members
from peerrev.labs.models import Arrival
from tests.support.factories import PASSWORD
from tests.support.labs import add_member, client_of, found_lab, person

pytestmark = pytest.mark.django_db
NINA = {"username": "nina", "email": "nina@lab.example", "password1": PASSWORD, "next": "/labs/join/"}


@pytest.fixture
def owner():
    return found_lab()


@pytest.fixture
def link(owner):
    return f"/labs/join/{owner.lab.invitation}/"


@pytest.fixture
def only_confirmed_colleagues(settings):
    settings.EMAIL_URL, settings.SIGNUP_DOMAINS = "smtp://127.0.0.1:9", ["lab.example"]
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"


def handles(owner):
    return [each.user.username for each in members.members_of(owner.lab)]


def confirmation_link():
    return re.search(r"/accounts/confirm-email/\S+", OutgoingMail.objects.get().text)[0]


def test_a_visitor_learns_nothing_of_the_lab_and_no_address_has_the_code(client, owner, link):
    good, bad = client.get(link), Client().get(f"/labs/join/{'x' * 24}/")
    assert (good.status_code, good["Location"]) == (bad.status_code, bad["Location"]) == (302, "/labs/join/")
    page = client.get(good["Location"]).text
    assert "Sign up and join" in page
    assert not any(secret in page for secret in (owner.lab.name, "olive", link))


@pytest.mark.parametrize("punctuation", ["", ")."])
def test_signing_up_lands_in_the_lab(client, owner, link, punctuation):
    client.get(link + punctuation)
    assert client.post("/accounts/signup/", NINA)["Location"] == owner.lab.get_absolute_url()
    assert handles(owner) == ["olive", "nina"]
    assert not Arrival.objects.exists()


def test_of_two_invitations_in_two_tabs_each_leads_to_its_own_lab(client, owner, link):
    other = found_lab("otto", "Night owls")
    [code] = re.findall(r'name="invitation" value="(.*?)"', client.get(link, follow=True).text)
    client.get(f"/labs/join/{other.lab.invitation}/")
    client.post("/accounts/signup/", NINA | {"invitation": code})
    assert (handles(owner), handles(other)) == (["olive", "nina"], ["otto"])
    assert "Join Night owls?" in client.get("/labs/join/").text


def test_a_sign_up_that_began_elsewhere_joins_nothing(client, owner, link):
    client.get(link)
    assert client.post("/accounts/signup/", NINA | {"next": "/"})["Location"] == "/"
    assert handles(owner) == ["olive"]


@pytest.mark.usefixtures("only_confirmed_colleagues")
@pytest.mark.parametrize("in_same_browser", [True, False])
def test_she_is_a_member_only_once_her_address_is_confirmed(client, owner, link, in_same_browser):
    client.get(link)
    assert "only addresses at" in client.post("/accounts/signup/", NINA | {"email": "n@other.example"}).text
    client.post("/accounts/signup/", NINA)
    assert handles(owner) == ["olive"]
    if in_same_browser:
        landing = client.post(confirmation_link())
    else:
        phone = Client()
        phone.post(confirmation_link())
        landing = phone.post("/accounts/login/", {"login": "nina", "password": PASSWORD})
    assert landing["Location"] == owner.lab.get_absolute_url()
    assert handles(owner) == ["olive", "nina"]


@pytest.mark.usefixtures("only_confirmed_colleagues")
def test_a_link_revoked_before_she_confirms_lets_nobody_in(client, owner, link):
    client.get(link)
    client.post("/accounts/signup/", NINA)
    invitations.revoke_invitation(member=owner)
    assert "does not work" in client.post(confirmation_link(), follow=True).text
    assert handles(owner) == ["olive"]


def test_an_invitation_does_not_open_a_closed_site(client, owner, link, settings):
    settings.SIGNUP_IS_OPEN = False
    assert "not taking new accounts" in client.get(link, follow=True).text
    client.post("/accounts/signup/", NINA)
    assert handles(owner) == ["olive"]


def test_someone_with_an_account_is_asked_first(client, owner, link):
    client.force_login(person("nina"))
    assert "Join Tuesday club?" in client.get(link, follow=True).text
    assert handles(owner) == ["olive"]
    client.post("/labs/join/", {"invitation": owner.lab.invitation})
    assert client.get(link, follow=True).redirect_chain[-1][0] == owner.lab.get_absolute_url()


def test_a_removed_member_is_told_only_that_the_link_does_not_work(owner, link):
    client = client_of(add_member(owner, "rita"))
    members.remove_member(member=owner, handle="rita")
    for page in (client.get(link, follow=True), client.post("/labs/join/", {"invitation": link})):
        assert page.status_code == 404
        assert owner.lab.name not in page.text


def test_a_class_behind_one_address_may_sign_up_and_in_with_second_tries(rf, settings):
    settings.RATE_LIMIT_SCALE = 1
    for page in ("account_signup", "account_login"):
        limit = rate_limits.for_page(page, "POST")
        assert not any(rate_limits.seconds_to_wait(limit, rf.post("/")) for _ in range(2 * 300))
