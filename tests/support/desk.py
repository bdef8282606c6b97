from django.test import Client
from lxml import html

from accounts.models import ModerationEntry
from market.proposals.proposing import propose
from peerrev.moderation.admin.links import desk_url
from peerrev.moderation.moderators import appoint_moderator
from tests.support import factories


def new_moderator(handle):
    user = factories.user(handle)
    appoint_moderator(user=user)
    return user


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


def act(client, row, action, reason="For a good reason.", **fields):
    return client.post(f"{desk_url(row)}{action}/", {"reason": reason, **fields})


def text_of(response, path="//main"):
    return " ".join(html.fromstring(response.text).xpath(path)[0].text_content().split())


def logged():
    entries = ModerationEntry.objects.order_by("id")
    return list(entries.values_list("moderator__username", "action", "target_id"))


def proposal_by(user, name="acts"):
    """One paper of the `agent` market says “acts”."""
    return propose(user=user, name=name)
