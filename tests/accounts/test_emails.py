import pytest
from django.core.management import call_command
from django.test import Client

from accounts import emails
from accounts.models import OutgoingMail, User
from peerrev.core.refusals import Refusal
from tests.support.accounts import (
    NEW_PASSWORD,
    ask_to_change,
    delivered,
    is_signed_in,
    link_in,
    link_to,
    reset_password,
    sign_in,
    sign_up,
)
from tests.support.factories import PASSWORD
from tests.support.live_market import fresh

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("with_mail")]


def addresses_of(user):
    return [address.email for address in user.emailaddress_set.order_by("id")]


def test_an_address_changes_when_it_is_confirmed_and_the_old_one_is_told_both_times(owner, owner_client):
    ask_to_change(owner_client)
    mail = {message.to[0]: message for message in delivered()}
    assert fresh(owner).email == "owner@example.org"
    assert "change your email address to next@example.org" in mail["owner@example.org"].body
    owner_client.post(link_in(mail["next@example.org"]))
    assert fresh(owner).email == "next@example.org"
    (told,) = delivered()
    assert told.to == ["owner@example.org"] and "keeper@example.org" in told.body


def test_an_address_that_was_never_confirmed_is_told_but_not_the_new_one(client):
    sign_up(client)
    ask_to_change(client)
    (told,) = (message for message in delivered() if message.to == ["new@example.org"])
    assert "now has another" in told.body and "next@" not in told.body


def by_reset(client, monkeypatch):
    reset_password(Client())


def by_change(client, monkeypatch):
    client.post("/accounts/password/change/", {"oldpassword": PASSWORD, **NEW_PASSWORD})


def by_command(client, monkeypatch):
    monkeypatch.setattr("getpass.getpass", lambda prompt: NEW_PASSWORD["password1"])
    call_command("changepassword", "owner")


@pytest.mark.parametrize("new_password", [by_reset, by_change, by_command])
def test_a_new_password_ends_all_that_was_pending(owner, owner_client, client, monkeypatch, new_password):
    elsewhere = Client()
    sign_in(elsewhere)
    ask_to_change(elsewhere)
    confirmation = link_to("next@example.org")
    client.post("/accounts/password/reset/", {"email": owner.email})
    reset = link_to(owner.email)
    elsewhere.post("/accounts/email/", {"resend": ""})

    new_password(owner_client, monkeypatch)

    assert "no longer works" in client.post(confirmation).text
    assert "has been used already" in client.get(reset, follow=True).text
    assert (fresh(owner).email, addresses_of(owner)) == (owner.email, [owner.email])
    assert not is_signed_in(elsewhere)
    assert not OutgoingMail.objects.exclude(topic="").exists()


def test_a_request_that_a_reset_overtook_changes_nothing(owner, client):
    reset_password(client)
    with pytest.raises(Refusal, match="password has just been changed"):
        emails.change_email(user=owner, email="next@example.org")


def test_a_stronger_hash_of_the_same_password_cancels_nothing(owner, owner_client, settings):
    ask_to_change(owner_client)
    settings.PASSWORD_HASHERS = [
        "django.contrib.auth.hashers.ScryptPasswordHasher",
        *settings.PASSWORD_HASHERS,
    ]
    sign_in(Client())
    assert fresh(owner).password.startswith("scrypt") and "next@example.org" in addresses_of(owner)


def test_asking_and_confirming_twice_is_asking_and_confirming_once(owner_client):
    for _ in range(2):
        assert "Follow the link in our mail to next@" in ask_to_change(owner_client).text
    link, notice = delivered()
    assert (link.to, notice.to) == (["next@example.org"], ["owner@example.org"])
    for _ in range(2):
        assert "next@example.org is confirmed" in owner_client.post(link_in(link), follow=True).text
    assert "next@example.org is confirmed" in owner_client.get(link_in(link)).text
    assert len(delivered()) == 1


def test_a_change_can_be_sent_again_or_given_up(owner, owner_client):
    ask_to_change(owner_client)
    delivered()
    owner_client.post("/accounts/email/", {"resend": "next@example.org"})
    link = link_to("next@example.org")
    for _ in range(2):
        page = owner_client.post("/accounts/email/", {"cancel": "next@example.org"}, follow=True)
        assert "Your address stays owner@example.org" in page.text
    assert "no longer works" in owner_client.post(link).text
    assert addresses_of(owner) == ["owner@example.org"]


def test_an_old_page_does_not_act_on_a_change_that_it_never_showed(owner, owner_client):
    ask_to_change(owner_client, "third@example.org")
    for button in ("cancel", "resend"):
        page = owner_client.post("/accounts/email/", {button: "next@example.org"}, follow=True)
        assert "That page was old" in page.text
    owner_client.post(link_to("third@example.org"))
    page = owner_client.post("/accounts/email/", {"cancel": "third@example.org"}, follow=True)
    assert "confirmed meanwhile" in page.text


def test_a_mistyped_address_is_corrected_before_ever_signing_in(kept_to_domains, client):
    waiting = sign_up(client, email="nwe@example.org").url
    page, mistaken = client.get(waiting).text, link_to("nwe@example.org")
    assert "nwe@example.org" in page and "mailto:keeper@example.org" in page
    assert "only addresses at" in client.post(waiting, {"email": "new@elsewhere.example"}).text
    for _ in range(2):
        assert "our mail to new@" in client.post(waiting, {"email": "New@example.org"}, follow=True).text
    (message,) = delivered()
    assert "no longer works" in Client().post(mistaken).text
    client.post(link_in(message))
    assert is_signed_in(client) and User.objects.get().email == "new@example.org"


def test_or_another_day_by_whoever_has_the_password(kept_to_domains, client):
    waiting = sign_up(Client(), email="nwe@example.org").url
    assert "sign in to correct that" in sign_up(client).text
    client.post(waiting, {"email": "new@example.org"})
    assert User.objects.get().email == "nwe@example.org"
    client.post(sign_in(client, "newcomer").url, {"email": "new@example.org"})
    assert User.objects.get().email == "new@example.org"


def test_but_not_past_a_second_factor(kept_to_domains, client):
    sign_up(Client())
    User.objects.get().authenticator_set.create(type="totp", data={"secret": "x"})
    client.post(sign_in(client, "newcomer").url, {"email": "thief@example.org"})
    assert User.objects.get().email == "new@example.org"


def test_signing_up_with_anothers_address_tells_them_and_changes_nothing(kept_to_domains, owner, client):
    waiting = sign_up(client, email=owner.email).url
    assert "Send the link there" in client.get(waiting).text
    assert OutgoingMail.objects.get().user == owner
    assert client.post(waiting, {"email": "new@example.org"}).url == "/accounts/signup/"
    assert addresses_of(owner) == [owner.email]
