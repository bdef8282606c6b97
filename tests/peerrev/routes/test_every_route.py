import json
import re
from urllib.parse import urlsplit

from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, resolve

from accounts import sanctions
from accounts.tokens import issue_token
from market.amounts import to_price
from market.proposals.proposing import propose
from market.trades.orders import place_order
from market.words.vocabulary import find_word
from papers.library.saving import save_paper
from papers.models import Paper
from papers.reading.watches import watch_search
from peerrev.digest.subscriptions import set_frequency
from peerrev.feeds.keys import issue_feed_key
from peerrev.moderation.moderators import appoint_moderator
from peerrev.moderation.reports.filing import file_report
from tests.peerrev.routes.expectations import EXPECTATIONS, ON, SIGN_IN, Answers
from tests.peerrev.routes.labs import LAB_EXPECTATIONS
from tests.support import factories
from tests.support.calls import add_history, call
from tests.support.factories import TUESDAY, buy, publish
from tests.support.libraries import import_and_tag

PRIVATE = "whisper"  # in the owner's note, watch and token name


def all_routes(resolver, prefix=""):
    for entry in resolver.url_patterns:
        route = prefix + str(entry.pattern).removeprefix("^")
        yield from all_routes(entry, route) if isinstance(entry, URLResolver) else [route]


def furnish(owner, other, agent):
    """Give the owner one of everything, and return what addresses need to name it."""
    buy(owner, agent, 2)
    publish(TUESDAY, ["An agent acts."], of=5)
    paper = Paper.objects.get(day=TUESDAY, abstract="An agent acts.")
    save_paper(user=owner, paper=paper, note=PRIVATE)
    watch_search(user=owner, query=PRIVATE)
    issue_token(user=owner, name=PRIVATE, can_trade=True)
    set_frequency(user=owner, frequency="daily")
    add_history()
    made = call(owner)
    return {
        "call": made.id,
        "phrase": made.phrase_id,
        "day": TUESDAY,
        "paper": paper.arxiv_id,
        "key": paper.id,
        "word": agent.id,
        "price": find_word("torus").price,
        "user": owner.id,
        "order": place_order(
            user=owner, word=agent, side="buy", shares=1, limit_price=to_price(2), key="o"
        ).id,
        "proposal": propose(user=owner, name="acts").id,
        "report": file_report(reporter=other, target=owner, ground="other", text="Look.").id,
        "transfer": owner.player.transfers.latest("id").id,
        "token": owner.api_tokens.get().id,
        "watch": owner.watches.get().id,
        "feed": issue_feed_key(user=owner),
        "digest": owner.digest.token,
        "saved": owner.saved_papers.get().id,
        **import_and_tag(owner, PRIVATE),
    }


def cast(owner, other):
    suspended, locked_out, moderator = map(factories.user, ["benched", "outside", "referee"])
    appoint_moderator(user=moderator)
    people = {"owner": owner, "other": other, "suspended": suspended, "locked_out": locked_out}
    clients = {"visitor": Client(), "read_only": factories.api_client(owner, can_trade=False)}
    for role, user in (people | {"moderator": moderator}).items():
        clients[role] = factories.api_client(user)
        clients[role].force_login(user)
    for user, scope in [(suspended, "trading"), (locked_out, "signing_in")]:
        sanctions.suspend(moderator=moderator, user=user, scope=scope, until=None, reason="A reason.")
    return clients


def belongings(owner):
    held = [owner.saved_papers, owner.watches, owner.proposals, owner.player.orders, owner.player.holdings]
    held += [owner.own_entries, owner.library_tags, owner.library_imports, owner.player.calls]
    return [list(rows.values()) for rows in held], owner.api_tokens.count()


def ask(client, method, address, body):
    cookies = {name: morsel.value for name, morsel in client.cookies.items()}
    if address.startswith("/api/"):
        content = json.dumps(body) if body else ""
        response = client.generic(
            method, address, content, "application/json", headers={"Idempotency-Key": "k"}
        )
    else:
        response = getattr(client, method.lower())(address, body)
    client.cookies.clear()
    client.cookies.load(cookies)
    return response


def outcome(response):
    if response.status_code not in (301, 302):
        return response.status_code
    return SIGN_IN if urlsplit(response["Location"]).path in ("/accounts/login/", "/admin/login/") else ON


def test_every_route_answers_everyone_as_expected(agent, owner, other, settings):
    settings.RATE_LIMIT_SCALE = 0
    names, clients = furnish(owner, other, agent), cast(owner, other)
    before, walked, surprises = belongings(owner), set(), []
    for method, template, body, answers in EXPECTATIONS:
        address = template.format(**names)
        body = body and {
            name: value.format(**names) if value == "{price}" else value for name, value in body.items()
        }
        walked.add(resolve(urlsplit(address).path).route.removeprefix("^"))
        for role in Answers._fields:
            with transaction.atomic():
                response = ask(clients[role], method, address, body)
                if outcome(response) != getattr(answers, role):
                    surprises.append(f"{method} {template} as {role}: {outcome(response)}")
                may_read = role in ("owner", "read_only") or "{feed}" in template
                if not may_read and PRIVATE.encode() in response.getvalue():
                    surprises.append(f"{method} {template} shows the owner's secrets to {role}")
                if role != "owner" and method != "GET" and belongings(owner) != before:
                    surprises.append(f"{method} {template} lets {role} change the owner's things")
                transaction.set_rollback(True)
    for _, template, *_ in LAB_EXPECTATIONS:  # which test_lab_routes.py walks, with a cast of its own
        walked.add(resolve(urlsplit(re.sub(r"{\w+}", "1", template)).path).route.removeprefix("^"))
    surprises += [f"no expectation for {route}" for route in set(all_routes(get_resolver())) - walked]
    assert not surprises, "\n".join(surprises)
