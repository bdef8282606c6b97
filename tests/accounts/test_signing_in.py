import re

import pytest
from allauth.mfa.totp.internal import auth as totp
from django.core.exceptions import ImproperlyConfigured
from django.test import Client

from accounts.forms import SignUpForm
from accounts.models import User
from accounts.restrictions import why_barred_from_trading
from accounts.signup_policy import parse_signup
from peerrev.feeds.keys import issue_feed_key
from peerrev.moderation.moderators import appoint_admin
from tests.support import factories
from tests.support.accounts import NEW_PASSWORD, delivered, is_signed_in, link_in, link_to, sign_in, sign_up
from tests.support.factories import PASSWORD

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("name", ["Newcomer", "NEWCOMER", "new@example.org", " NEW@EXAMPLE.ORG "])
def test_either_name_signs_in_in_any_letter_case(client, name):
    assert sign_up(Client(), next="/papers/cs.DC/")["Location"] == "/papers/cs.DC/"
    sign_in(client, name)
    assert is_signed_in(client)


@pytest.mark.parametrize(
    ("handle", "email", "reason"),
    [
        ("OWNER", "a@example.org", "That handle is taken"),
        ("fresh", "OWNER@example.org", "has this email address already"),
        ("two words", "a@example.org", "A handle has"),
        ("Mod-erator_1", "a@example.org", "reserved"),
        ("sample-me", "a@example.org", "reserved"),
    ],
)
def test_a_refused_sign_up_says_why_and_keeps_what_was_typed(owner, client, handle, email, reason):
    page = sign_up(client, handle, email).text
    assert reason in page
    assert f'value="{handle}"' in page


def test_losing_a_race_for_a_handle_is_no_error(client, monkeypatch):
    validate = SignUpForm.clean
    monkeypatch.setattr(SignUpForm, "clean", lambda form: (validate(form), factories.user("newcomer"))[0])
    assert "has just been signed up" in client.get(sign_up(client)["Location"]).text


def test_a_password_is_reset_by_a_link_at_the_public_address(owner, client, mailoutbox, settings):
    settings.PUBLIC_URL = "http://papers.example"
    client.post("/accounts/password/reset/", {"email": "OWNER@example.org"})
    form = client.get(link_in(mailoutbox[0]).removeprefix("http://papers.example"))["Location"]
    client.post(form, {"password1": "another long phrase", "password2": "another long phrase"})
    assert link_in(mailoutbox[0]).startswith("http://papers.example/")
    assert sign_in(Client(), password="another long phrase").status_code == 302


def test_a_change_of_password_names_a_wrong_one_and_ends_in_the_settings(owner_client):
    new = {"password1": "another long phrase", "password2": "another long phrase"}
    refused = owner_client.post("/accounts/password/change/", {"oldpassword": "wrong", **new}).text
    assert "That is not your password" in refused
    assert "New password (again)" in refused and 'placeholder="New' not in refused
    changed = owner_client.post("/accounts/password/change/", {"oldpassword": PASSWORD, **new})
    assert changed.url == "/accounts/settings/"


def test_a_change_of_password_sent_twice_does_not_claim_that_nothing_changed(owner_client):
    for _ in range(2):
        page = owner_client.post(
            "/accounts/password/change/", {"oldpassword": PASSWORD, **NEW_PASSWORD}, follow=True
        )
        assert "Your password is changed" in page.text


def test_where_mail_works_new_accounts_confirm_before_trading(owner, with_mail, client):
    sign_up(client)
    newcomer = User.objects.get(username="Newcomer")
    assert "Confirm your email" in why_barred_from_trading(newcomer)
    assert why_barred_from_trading(owner) is None
    client.post(link_to("new@example.org"))
    assert why_barred_from_trading(newcomer) is None


def test_without_mail_an_address_changes_at_once(owner_client, other):
    def change(email, password=PASSWORD):
        return owner_client.post("/accounts/email/", {"email": email, "password": password}).text

    assert "not your password" in change("next@example.org", "wrong")
    assert "Another account" in change("OTHER@example.org")
    change("Next@example.org")
    assert sign_in(Client(), "next@example.org").status_code == 302
    assert sign_in(Client(), "owner@example.org").status_code == 200


def test_two_factor_sign_in_guards_the_admin_too(client):
    sign_up(client)
    appoint_admin(user=User.objects.get())
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    assert "data:image/svg+xml" in client.get("/accounts/2fa/totp/activate/").text
    secret = client.session[totp.SECRET_SESSION_KEY]
    code = totp.format_hotp_value(totp.hotp_value(secret, next(totp.yield_hotp_counters_from_time())))
    client.post("/accounts/2fa/totp/activate/", {"code": code})
    recovery_code = re.search(r"^\d{8}$", client.get("/accounts/2fa/recovery-codes/download/").text, re.M)[0]
    assert recovery_code in client.get("/accounts/2fa/recovery-codes/").text
    assert "10 unused" in client.get("/accounts/2fa/").text

    later = Client()
    later.post("/admin/login/", {"username": "Newcomer", "password": PASSWORD})
    assert sign_in(later, "Newcomer")["Location"] == "/accounts/2fa/authenticate/"
    assert later.get("/admin/").status_code == 302
    later.post("/accounts/2fa/authenticate/", {"code": recovery_code})
    assert later.get("/admin/").status_code == 200


def test_sign_up_can_be_closed(client, settings):
    settings.SIGNUP_IS_OPEN = False
    assert "Sign-up is closed" in sign_up(client).text
    assert not User.objects.exists()


def test_sign_up_and_changes_of_address_can_be_kept_to_domains(client, settings):
    _, settings.SIGNUP_DOMAINS = parse_signup("@Lab.example; uni.example")
    assert "only addresses at lab.example or" in sign_up(client, email="a@notlab.example").text
    assert sign_up(client, email="a@cs.UNI.example").status_code == 302
    assert "only addresses at" in client.post("/accounts/email/", {"email": "a@example.org"}).text


def test_a_mistyped_sign_up_setting_does_not_leave_the_door_open():
    with pytest.raises(ImproperlyConfigured):
        parse_signup("close")


def test_asking_to_change_to_an_address_gives_its_owner_no_way_in_and_does_not_block_them(
    owner_client, with_mail, client
):
    owner_client.post("/accounts/email/", {"email": "stranger@example.org", "password": PASSWORD})
    delivered()
    client.post("/accounts/password/reset/", {"email": "stranger@example.org"})
    assert delivered() == []
    assert sign_up(client, email="stranger@example.org").status_code == 302


def test_a_reset_revokes_tokens_and_the_private_feed(owner, owner_api, client, mailoutbox):
    feed = f"/feeds/{issue_feed_key(user=owner)}/atom/"
    client.post("/accounts/password/reset/", {"email": owner.email})
    form = client.get(link_in(mailoutbox[0]))["Location"]
    assert "Choose a new password" in client.get(form).text
    client.post(form, {"password1": "another long phrase", "password2": "another long phrase"})
    assert (owner_api.get("/api/v1/me/").status_code, client.get(feed).status_code) == (401, 404)


def test_asking_again_for_a_link_that_is_not_needed_claims_no_change(owner_client):
    page = owner_client.post("/accounts/email/", {"resend": ""}, follow=True).text
    assert "needs no confirming" in page and "is now" not in page
