import logging
from datetime import time

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from papers.models import Paper
from peerrev.core import logs
from peerrev.labs import chairing, members
from peerrev.labs.access import NotFound, OwnersOnly
from peerrev.labs.models import Lab
from peerrev.labs.sharing.addresses import Kind, addresses_of, revoke, share
from tests.support.labs import add_member, discussed, found_lab, suggested


@pytest.fixture
def olive(db):
    owner = found_lab()
    Lab.objects.update(weekday=1, time=time(14))
    for kind in Kind.values:
        share(member=owner, kind=kind)
    return owner


def statuses(client, addresses):
    return {client.get(address).status_code for address in addresses.values()}


@pytest.mark.parametrize("kind", Kind.values)
def test_an_address_shows_papers_but_no_people_and_is_kept_by_nobody(
    olive, client, kind, caplog, monkeypatch
):
    pat = add_member(olive, "patience")
    wanted = suggested(pat, title="Flat tori", comment="A private remark", voters=[olive])
    chairing.set_presenter(member=pat, suggestion_id=wanted.pk, handle="patience")
    discussed(olive, title="Flat spheres", comment="A private remark")
    hidden = [suggested(olive, title="Hidden one"), discussed(olive, title="Hidden too")]
    Paper.objects.filter(pk__in=[each.paper_key for each in hidden]).update(is_hidden=True)
    monkeypatch.setattr(logs, "SLOW_SECONDS", 0)
    caplog.set_level(logging.DEBUG)

    address = addresses_of(pat)[kind]
    response, secret = client.get(address), address.split("/")[4]
    text = response.text.replace("\r\n ", "")
    assert ("spheres" if kind == Kind.BIBTEX else "Flat tori") in text
    assert not [word for word in ("patience", "olive", "private remark", "Hidden", secret) if word in text]
    assert "no-store" in response["Cache-Control"] and "noindex" in response["X-Robots-Tag"]
    assert response["Referrer-Policy"] == "no-referrer"
    assert "/shared/" in caplog.text and secret not in caplog.text


def test_a_removed_member_loses_every_address_that_she_saw_and_nobody_else_does(olive, client):
    hers, owners = addresses_of(add_member(olive, "pat")), addresses_of(olive)
    assert len(hers) == 3 and statuses(client, hers) == {200}
    members.remove_member(member=olive, handle="pat")
    assert (statuses(client, hers), statuses(client, owners)) == ({404}, {200})


def test_coming_back_does_not_revive_an_address(olive, client):
    pat = add_member(olive, "pat")
    old = addresses_of(pat)
    members.remove_member(member=pat, handle="pat")
    assert statuses(client, addresses_of(add_member(olive, "pat"))) == {200}
    assert statuses(client, old) == {404}


def test_a_revoked_address_stays_dead_when_the_kind_is_shared_again(olive, client):
    old = addresses_of(olive)
    share(member=olive, kind=Kind.AGENDA)
    assert addresses_of(olive) == old
    revoke(member=olive, kind=Kind.AGENDA)
    share(member=olive, kind=Kind.AGENDA)
    assert client.get(old.pop(Kind.AGENDA)).status_code == 404
    assert statuses(client, old | addresses_of(olive)) == {200}


def test_an_address_opens_only_its_own_kind_for_its_own_member_while_she_can_sign_in(olive, client):
    pat = add_member(olive, "pat")
    agenda = addresses_of(pat)[Kind.AGENDA]
    assert client.get(agenda.replace("agenda/", "archive.bib")).status_code == 404
    assert client.get(agenda.replace(f"/{pat.pk}-", f"/{olive.pk}-")).status_code == 404
    assert client.get(agenda.replace(f"/{pat.pk}-", f"/{'9' * 30}-")).status_code == 404
    User.objects.filter(pk=pat.user_id).update(is_active=False)
    assert client.get(agenda).status_code == 404


def test_only_an_owner_shares_or_revokes(olive):
    pat = add_member(olive, "pat")
    for act in (share, revoke):
        with pytest.raises(OwnersOnly):
            act(member=pat, kind=Kind.AGENDA)
        with pytest.raises(NotFound):
            act(member=olive, kind="comments")


def test_guessing_is_limited(olive, client, settings, time_machine):
    time_machine.move_to(0, tick=False)
    settings.RATE_LIMIT_SCALE = 0.005
    assert [client.get("/shared/1-guess/agenda/").status_code for _ in range(4)] == [404, 404, 404, 429]


def test_queries_do_not_grow_with_papers(olive, client):
    def queries():
        suggested(olive), discussed(olive), suggested(olive, f"2301.0000{Paper.objects.count()}")
        addresses = addresses_of(olive)
        with CaptureQueriesContext(connection) as made:
            assert statuses(client, addresses) == {200}
        return len(made)

    assert queries() == queries()
