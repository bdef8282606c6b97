"""Labs and their members, made through the real services."""

import pytest
from django.test import Client

from accounts.models import User
from papers.imports.storing import store_records
from peerrev.core.refusals import Refusal
from peerrev.labs import chairing, founding, invitations, suggesting
from peerrev.labs.models import Lab
from tests.support import factories


def person(who):
    """An account, or the handle of one, which is made if need be."""
    return who if isinstance(who, User) else User.objects.filter(username=who).first() or factories.user(who)


def found_lab(owner="olive", name="Tuesday club", **options):
    """The owner's membership. The lab is its `lab`."""
    return founding.create_lab(user=person(owner), name=name, **options)


def add_member(owner, who):
    code = Lab.objects.get(pk=owner.lab_id).invitation
    return invitations.join(user=person(who), invitation=code)


def held_paper(**fields):
    """The id of a new paper on the site."""
    record = factories.record(**fields)
    store_records([record])
    return record.id.text


def suggested(member, paper=None, *, comment="", voters=(), **fields):
    """Without an id, a paper with these fields is stored first."""
    suggestion, _ = suggesting.suggest(member=member, paper=paper or held_paper(**fields), comment=comment)
    for voter in voters:
        suggesting.vote(member=voter, suggestion_id=suggestion.pk)
    return suggestion


def discussed(owner, paper=None, *, on=None, **options):
    return chairing.mark_discussed(member=owner, suggestion_id=suggested(owner, paper, **options).pk, on=on)


def refused(service, **arguments):
    with pytest.raises(Refusal) as refusal:
        service(**arguments)
    return refusal.value.code


def client_of(member):
    client = Client()
    client.force_login(member.user)
    return client
