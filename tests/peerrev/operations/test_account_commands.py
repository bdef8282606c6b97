import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from accounts.models import ApiToken, User
from peerrev.moderation.moderators import is_moderator
from peerrev.personal_data.deletion import delete_account
from tests.support.desk import logged


def last_line(capsys):
    return capsys.readouterr().out.splitlines()[-1]


def test_create_player_prints_a_token_that_works_and_is_not_stored(agent, capsys):
    call_command("create_player", "Bot")
    token = last_line(capsys)
    portfolio = Client().get("/api/v1/portfolio/", headers={"Authorization": f"Bearer {token}"})
    assert portfolio.json()["cash"] == "10000.000000"
    assert token not in str(ApiToken.objects.values())


@pytest.mark.parametrize(("handle", "reason"), [("OWNER", "taken"), ("two words", "A handle has")])
def test_create_player_refuses_a_bad_handle(owner, handle, reason):
    with pytest.raises(CommandError, match=reason):
        call_command("create_player", handle)


def test_create_admin_prints_a_password_that_signs_in(db, client, capsys):
    call_command("create_admin", "admin")
    client.post("/accounts/login/", {"login": "admin", "password": last_line(capsys)})
    assert client.get("/admin/").status_code == 200


def test_a_moderator_is_less_than_a_superuser(db):
    call_command("create_admin", "mod", "--moderator")
    moderator = User.objects.get(username="mod")
    assert is_moderator(moderator) and not moderator.is_superuser


def test_an_existing_account_is_promoted_only_when_asked(owner):
    with pytest.raises(CommandError, match="--existing"):
        call_command("create_admin", "owner")
    assert not User.objects.get(username="owner").is_staff
    call_command("create_admin", "owner", "--existing")
    assert User.objects.get(username="owner").is_superuser


def test_appointments_are_logged(owner):
    call_command("create_admin", "owner", "--existing", "--moderator")
    call_command("create_admin", "owner", "--existing")
    assert logged() == [("owner", f"appoint as {role}", str(owner.pk)) for role in ("moderator", "admin")]


def test_an_admin_is_not_called_a_moderator_and_a_deleted_account_is_not_appointed(owner):
    call_command("create_admin", "owner", "--existing")
    with pytest.raises(CommandError, match="is an admin"):
        call_command("create_admin", "owner", "--existing", "--moderator")
    delete_account(user=owner)
    with pytest.raises(CommandError, match="has been deleted"):
        call_command("create_admin", f"deleted-{owner.pk}", "--existing")
    assert len(logged()) == 1


def test_where_addresses_must_be_confirmed_an_admin_needs_one(db, settings):
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    with pytest.raises(CommandError, match="--email"):
        call_command("create_admin", "admin")
