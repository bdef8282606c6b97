"""What each route of labs answers to each kind of person. Add a line here with every new one.

`labs_scene.py` has the people, and what the names in braces stand for.
"""

from typing import Any, NamedTuple

from tests.peerrev.routes.expectations import ON, SIGN_IN

DONE = "changed something"  # whatever the status; any other answer must leave every lab as it was


class Answers(NamedTuple):
    owner: Any
    read_only: Any  # the owner's token, without a session
    member: Any
    suspended: Any  # a member, from trading
    locked_out: Any  # a member, from signing in
    visitor: Any
    removed: Any
    stranger: Any
    moderator: Any  # an admin, even
    rival: Any  # owns another lab


INSIDERS = ("owner", "read_only", "member", "suspended")
OUTSIDERS = tuple(role for role in Answers._fields if role not in INSIDERS)


def everyone(answer=200):
    return Answers(*[answer] * len(Answers._fields))


def signed_in(answer=200, *, visitors=SIGN_IN):
    return everyone(answer)._replace(visitor=visitors, read_only=visitors, locked_out=visitors)


def members(answer=200, *, owner=None, others=404):
    return signed_in(others)._replace(owner=owner or answer, member=answer, suspended=answer)


def owners(answer=200):
    return members(403, owner=answer)


def page(method, addresses, body, answers):
    return [(method, address, body, answers) for address in addresses.split()]


def api(method, addresses, body, answers):
    read_only = answers.owner if method == "GET" else 403
    answers = answers._replace(visitor=401, locked_out=403, read_only=read_only)
    return [
        (method, f"/api/v1/labs/{address.removeprefix('./')}", body, answers) for address in addresses.split()
    ]


def in_lab(method, addresses, body, answers):
    return [
        (method, f"/labs/{{lab}}/{address.removeprefix('./')}", body, answers)
        for address in addresses.split()
    ]


def api_in_lab(method, addresses, body, answers):
    return api(
        method, " ".join(f"{{lab}}/{each.removeprefix('./')}" for each in addresses.split()), body, answers
    )


NEW_PAPER = {"paper": "2501.00009", "comment": "{typed}"}

PAGES = [
    *page("GET", "/labs/ /labs/join/", None, everyone()),
    *page("GET", "/labs/join/{invitation}/", None, everyone(ON)),
    *page("POST", "/labs/", {"name": "Mine"}, signed_in(DONE)),
    *page(
        "POST", "/labs/join/", {"invitation": "{invitation}"}, members(ON, others=DONE)._replace(removed=404)
    ),
    *in_lab(
        "GET",
        """./ projector/ archive/ archive/?q=sheaf archive/?show=lapsed archive.bib members/
        suggestions/{suggestion}/ suggestions/{past}/ suggestions/{suggestion}/withdraw/
        comments/{comment}/report/""",
        None,
        members(),
    ),
    *in_lab("GET", "settings/ delete/ members/{handle}/remove/", None, owners()),
    *in_lab(
        "GET",
        "order/ suggestions/{suggestion}/act/ suggestions/{suggestion}/amend/ comments/{comment}/delete/",
        None,
        members(ON),
    ),
    *in_lab("POST", "./", NEW_PAPER, members(DONE)),
    *in_lab("POST", "suggestions/{suggestion}/", {"text": "{typed}"}, members(DONE)),
    *in_lab("POST", "suggestions/{suggestion}/act/", {"do": "vote"}, members(DONE)),
    *in_lab("POST", "suggestions/{suggestion}/act/", {"do": "present"}, members(DONE)),
    *in_lab("POST", "suggestions/{popular}/act/", {"do": "unvote"}, members(DONE)),
    *in_lab("POST", "suggestions/{suggestion}/act/", {"do": "discussed"}, owners(DONE)),
    *in_lab("POST", "suggestions/{past}/act/", {"do": "put-back"}, owners(DONE)),
    *in_lab("POST", "suggestions/{suggestion}/act/", {"do": "top"}, owners(DONE)),
    *in_lab("POST", "suggestions/{suggestion}/amend/", {"presenter": "{handle}"}, owners(DONE)),
    *in_lab("POST", "suggestions/{past}/amend/", {"on": "2025-03-01"}, owners(DONE)),
    *in_lab("POST", "comments/{comment}/report/", {"ground": "spam"}, members(DONE)),
    *in_lab("POST", "members/", {"promote": "{handle}"}, owners(DONE)),
    *in_lab("POST", "members/", {"revoke": "1"}, owners(DONE)),
    *in_lab("POST", "settings/", {"name": "{typed}"}, owners(DONE)),
    *in_lab(
        "POST",
        """order/ delete/ members/{handle}/remove/ suggestions/{suggestion}/withdraw/
        comments/{comment}/delete/""",
        {},
        owners(DONE),
    ),
]

CARDS = [
    *page("GET", "/labs/card/?paper={paper} /labs/card/suggest/?paper={paper}", None, signed_in()),
    *page("POST", "/labs/card/suggest/", {"paper": "{paper}"}, signed_in(ON)),
    *in_lab("POST", "card/suggest/", NEW_PAPER, members(DONE)),
    *in_lab(
        "POST",
        "card/{suggestion}/vote/ card/{popular}/unvote/ card/{popular}/undo/",
        {"paper": "{paper}"},
        members(DONE),
    ),
    *in_lab("GET", "picks/ league/ league/?period=season", None, members()),
    *in_lab("POST", "league/", {"do": "join"}, members(DONE)),
]

SHARING = [
    *in_lab("GET", "sharing/ markdown/", None, members()),
    *in_lab("GET", "chat/", None, owners()),
    *in_lab("POST", "sharing/", {"mail": "on"}, members(DONE)),
    *in_lab("POST", "sharing/", {"share": "agenda"}, owners(ON)),
    *in_lab("POST", "sharing/", {"revoke": "agenda", "shown": "{agenda_url}"}, owners(DONE)),
    *in_lab("POST", "chat/", {"address": "{webhook}"}, owners(DONE)),
    *in_lab("POST", "chat/", {"address": "{webhook}/not/quite"}, owners(400)),
    *in_lab("POST", "chat/", {"action": "test", "shown": "{webhook_version}"}, owners(DONE)),
    *in_lab("POST", "chat/", {"action": "disconnect", "shown": "{webhook_version}"}, owners(DONE)),
    # These go by whose address it is, and not by who asks.
    *[
        ("GET", f"/shared/{{{whose}_{kind}}}/{file}", None, everyone(answer))
        for kind, file in [("agenda", "agenda/"), ("calendar", "meetings.ics"), ("bibtex", "archive.bib")]
        for whose, answer in [("owner", 200), ("removed", 404), ("locked_out", 404)]
    ],
    *page("GET", "/shared/{owner_calendar}/agenda/ /shared/{mail_token}/agenda/", None, everyone(404)),
    *page("GET", "/shared/{mail_token}/unsubscribe/", None, everyone()),
    *page("POST", "/shared/{owner_agenda}/unsubscribe/", {}, everyone(404)),
]

API = [
    *api("GET", "./", None, signed_in()),
    *api("POST", "./", {"name": "Mine"}, signed_in(DONE)),
    *api("POST", "join/", {"invitation": "{invitation}"}, members(200, others=DONE)._replace(removed=404)),
    *api_in_lab(
        "GET",
        """./ me/ members/ suggestions/ suggestions/{suggestion}/ suggestions/{suggestion}/comments/ archive/
        archive/bibtex/ picks/ league/""",
        None,
        members(),
    ),
    *api_in_lab("POST", "suggestions/", NEW_PAPER, members(DONE)),
    *api_in_lab("POST", "suggestions/{suggestion}/comments/", {"text": "{typed}"}, members(DONE)),
    *api_in_lab("POST", "comments/{comment}/report/", {"ground": "spam"}, members(DONE)),
    *api_in_lab(
        "PUT", "suggestions/{suggestion}/vote/ suggestions/{suggestion}/presenter/", {}, members(DONE)
    ),
    *api_in_lab("PUT", "addresses/agenda/", {}, members()),
    *api_in_lab("DELETE", "suggestions/{popular}/vote/", {}, members(DONE)),
    *api_in_lab("DELETE", "suggestions/{popular}/presenter/", {}, members(409, owner=DONE)),
    *api_in_lab("PATCH", "me/", {"league": True}, members(DONE)),
    *api_in_lab("PATCH", "./", {"name": "{typed}"}, owners(DONE)),
    *api_in_lab("PATCH", "members/{handle}/", {"owner": True}, owners(DONE)),
    *api_in_lab("POST", "invitation/", {}, owners(DONE)),
    *api_in_lab("PUT", "suggestions/{suggestion}/discussed/", {}, owners(DONE)),
    *api_in_lab("PUT", "order/", {"suggestions": ["{suggestion}"]}, owners(DONE)),
    *api_in_lab(
        "DELETE",
        """./ invitation/ members/{handle}/ suggestions/{suggestion}/ suggestions/{past}/discussed/
        comments/{comment}/ addresses/agenda/""",
        {},
        owners(DONE),
    ),
]

LAB_EXPECTATIONS = [*PAGES, *CARDS, *SHARING, *API]
