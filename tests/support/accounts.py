"""Signing up and in as a browser does, and reading the mail that it brings."""

import re

from allauth.mfa.totp.internal import auth as totp
from django.core import mail

from accounts.outbox import send_due_mail
from tests.support.factories import PASSWORD

NEW_PASSWORD = {"password1": "another long phrase", "password2": "another long phrase"}


def sign_up(client, handle="Newcomer", email="New@Example.org", **more):
    return client.post(
        "/accounts/signup/", {"username": handle, "email": email, "password1": PASSWORD, **more}
    )


def sign_in(client, name="owner", password=PASSWORD, **request):
    return client.post("/accounts/login/", {"login": name, "password": password}, **request)


def is_signed_in(client):
    return client.get("/accounts/settings/").status_code == 200


def ask_to_change(client, email="next@example.org"):
    return client.post("/accounts/email/", {"email": email, "password": PASSWORD}, follow=True)


def delivered():
    """Runs the job, and takes the mail that has arrived since the last look."""
    send_due_mail()
    arrived, mail.outbox[:] = list(mail.outbox), []
    return arrived


def link_in(message):
    return re.search(r"http://\S+/accounts/\S+", message.body)[0]


def link_to(address):
    (message,) = (each for each in delivered() if each.to == [address])
    return link_in(message)


def reset_password(client, email="owner@example.org"):
    delivered()
    client.post("/accounts/password/reset/", {"email": email})
    return client.post(client.get(link_to(email))["Location"], NEW_PASSWORD)


def code_for(secret):
    return totp.format_hotp_value(totp.hotp_value(secret, list(totp.yield_hotp_counters_from_time())[1]))
