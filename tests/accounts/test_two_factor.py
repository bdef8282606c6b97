import re

import pytest
from allauth.mfa.models import Authenticator

from peerrev.moderation.actions import staff
from tests.support.accounts import ask_to_change, code_for, delivered, sign_in, sign_up
from tests.support.factories import PASSWORD

pytestmark = [pytest.mark.usefixtures("with_mail", "committing_db")]
ON, OFF, NEW_CODES = (
    f"/accounts/2fa/{end}/" for end in ("totp/activate", "totp/deactivate", "recovery-codes/generate")
)


def key_shown(client):
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    return re.search(r'class="secret">(\w+)', client.get(ON).text)[1]


def test_it_can_be_turned_on_while_a_change_of_address_is_pending(owner, client):
    sign_in(client)
    ask_to_change(client)
    client.post(ON, {"code": code_for(key_shown(client))})
    assert Authenticator.objects.filter(user=owner, type="totp").exists()


def test_but_not_before_any_address_is_confirmed(client):
    sign_up(client)
    assert "Confirm your email address before you turn on" in client.get(ON, follow=True).text


def test_each_of_its_forms_can_be_sent_twice_and_from_an_older_tab(owner, client):
    def twice(address, fields):
        return [client.post(address, fields, follow=True).text for _ in range(2)]

    sign_in(client)
    code = code_for(key_shown(client))
    client.get(ON)
    assert all("Two-factor sign-in is on." in page for page in twice(ON, {"code": code}))
    replaces = re.search(r'name="replaces" value="(\d+)"', client.get(NEW_CODES).text)[1]
    first, second = (re.findall(r"<code>(\d{8})<", page) for page in twice(NEW_CODES, {"replaces": replaces}))
    assert first == second and len(first) == 10
    assert all("Two-factor sign-in is off." in page for page in twice(OFF, {}))
    assert [message.subject.partition(": ")[2] for message in delivered()] == [
        "Two-factor sign-in is on",
        "You have new recovery codes",
        "Two-factor sign-in is off",
    ]


def test_its_owner_is_told_when_an_admin_turns_it_off(owner, chief):
    Authenticator.objects.create(user=owner, type="totp", data={"secret": "x"})
    staff.turn_off_two_factor(moderator=chief, user=owner, reason="Lost their phone.")
    (message,) = delivered()
    assert message.to == [owner.email] and "An admin has turned off" in message.body
