"""A lab that has one of everything, the people in and around it, and a way to ask as each of them."""

import json
import re
import uuid
from dataclasses import dataclass
from datetime import time
from urllib.parse import urlencode, urlsplit

from django.apps import apps
from django.contrib.messages import get_messages
from django.db import transaction
from django.test import Client

from accounts import sanctions
from peerrev.core.derived import is_derived
from peerrev.labs import chairing, founding, members
from peerrev.labs.cards.league import set_in_league
from peerrev.labs.chat import webhooks
from peerrev.labs.models import Membership, SharedAddress
from peerrev.labs.sharing import addresses
from peerrev.moderation.models import Report
from peerrev.moderation.moderators import appoint_admin
from tests.peerrev.routes.labs import DONE, Answers
from tests.peerrev.routes.test_every_route import outcome
from tests.support import chat_stand_in, factories
from tests.support.labs import add_member, discussed, found_lab, person, suggested

# Words that stand nowhere but in the lab.
NAME, SAID, TYPED = "numbat", "pangolin", "tapir"


@dataclass
class Scene:
    owner: Membership
    names: dict  # for the braces in an address or a body
    clients: dict
    secrets: dict  # each with the roles that may be shown it

    @property
    def canaries(self):
        return [NAME, SAID, TYPED, *self.secrets]

    def ask(self, role, method, address, body, *, htmx=False, **names):
        """As a browser or a script would. Whatever it changes is undone."""
        client, names = self.clients[role], self.names | names
        address, body = address.format(**names), _filled(body, names)
        cookies = {name: morsel.value for name, morsel in client.cookies.items()}
        if address.startswith("/api/"):
            content, kind = json.dumps(body or {}), "application/json"
        else:
            content = urlencode((body or {}) | {"csrfmiddlewaretoken": uuid.uuid4().hex})
            kind = "application/x-www-form-urlencoded"
        headers = {"Origin": "http://testserver"} | ({"HX-Request": "true"} if htmx else {})
        with transaction.atomic():
            writes = []
            with transaction.get_connection().execute_wrapper(_noting(writes)):
                response = client.generic(
                    method, address, "" if method == "GET" else content, kind, headers=headers
                )
            after = writes and lab_rows()
            transaction.set_rollback(True)
        response.outcome = DONE if after and after != lab_rows() else outcome(response)
        client.cookies.clear()
        client.cookies.load(cookies)
        return response


def stage(paper, chat_host):
    """`paper` is on the agenda. Every suggestion and comment is by a colleague who plays no other part."""
    owner = found_lab("olive", f"The {NAME} club")
    cast = {role: add_member(owner, f"a-{role}") for role in ("member", "suspended", "locked_out", "removed")}
    chat_address = f"http://{chat_host}{chat_stand_in.PATHS['mattermost']}"
    colleague = add_member(owner, "colleague")
    suggestion = suggested(colleague, paper, comment=f"A {SAID} would like it.")
    popular = suggested(colleague, "2501.00001", comment=SAID, voters=[owner, *cast.values()])
    chairing.set_presenter(member=owner, suggestion_id=popular.pk, handle="colleague")
    chairing.reorder(member=owner, suggestion_ids=[popular.pk])
    past = discussed(owner, comment=SAID, title="A sheaf", voters=[colleague])
    founding.set_meeting(member=owner, weekday=2, time=time(9), time_zone="UTC")
    set_in_league(member=colleague, is_in=True)
    webhooks.connect(member=owner, address=chat_address, posts_picks=True, posts_league=True)
    for kind in SharedAddress.Kind.values:
        addresses.share(member=owner, kind=kind)
    shared = {
        f"{role}_{kind}": urlsplit(url).path.split("/")[2]
        for role, member in (cast | {"owner": owner}).items()
        for kind, url in addresses.addresses_of(member).items()
    }
    secrets = {secret: [name.rpartition("_")[0]] for name, secret in shared.items()}
    secrets[owner.lab.invitation] = ["owner"]
    unshown = [chat_stand_in.SECRET, owner.mail_token, *owner.lab.addresses.values_list("secret", flat=True)]
    names = {
        "lab": owner.lab_id,
        "paper": paper,
        "suggestion": suggestion.pk,
        "popular": popular.pk,
        "past": past.pk,
        "comment": suggestion.comments.get().pk,
        "handle": "colleague",
        "typed": TYPED,
        "webhook": chat_address,
        "webhook_version": webhooks.webhook_of(owner).version,
        "agenda_url": addresses.addresses_of(owner)["agenda"],
        "invitation": owner.lab.invitation,
        "mail_token": owner.mail_token,
        "rivals_lab": found_lab("a-rival", "Another club").lab_id,
    }
    return Scene(owner, names | shared, _clients(owner), secrets | {secret: [] for secret in unshown})


def lab_rows():
    models = [model for model in apps.get_models() if model.__module__.startswith("peerrev.labs")]
    kept = [model for model in models if not is_derived(model) or model._meta.app_label == "lab_chat"]
    return {model: list(model.objects.order_by("pk").values_list()) for model in [*kept, Report]}


def all_of(response):
    """Its body, its headers and the messages that it leaves for the next page."""
    messages = [str(message) for message in get_messages(response.wsgi_request)]
    return "\n".join([response.getvalue().decode(errors="replace"), str(response.headers), *messages])


def likeness(response):
    """All but what differs by itself: the CSRF token, a form's key, and `Vary` on a cached picture."""
    passing = r"""\b[a-zA-Z0-9]{64}\b|name="key" value="[\w-]+"|'Vary': 'Cookie', """
    return response.outcome, re.sub(passing, "", all_of(response))


def _clients(owner):
    roles = [role for role in Answers._fields if role not in ("owner", "read_only", "visitor")]
    people = {role: person(f"a-{role}") for role in roles} | {"owner": owner.user}
    appoint_admin(user=people["moderator"])
    clients = {"visitor": Client(), "read_only": factories.api_client(owner.user, can_trade=False)}
    for role, user in people.items():
        clients[role] = factories.api_client(user)
        clients[role].force_login(user)
    for role, scope in [("suspended", "trading"), ("locked_out", "signing_in")]:
        sanctions.suspend(
            moderator=people["moderator"], user=people[role], scope=scope, until=None, reason="So."
        )
    members.remove_member(member=owner, handle="a-removed")
    return clients


def _filled(value, names):
    if isinstance(value, dict):
        return {name: _filled(each, names) for name, each in value.items()}
    if isinstance(value, list):
        return [_filled(each, names) for each in value]
    return value.format(**names) if isinstance(value, str) else value


def _noting(writes):
    """Most requests write nothing, and then the tables need not be compared."""

    def note(execute, sql, *rest):
        if sql.lstrip().startswith(("INSERT", "UPDATE", "DELETE")) and "accounts_apitoken" not in sql:
            writes.append(sql)
        return execute(sql, *rest)

    return note
