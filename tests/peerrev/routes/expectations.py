"""What each route answers to each kind of person. Add a line here with every new route.

Everything that an address names belongs to the owner. The read-only token is the owner's too, and comes
without a session; the other signed-in people have a session and a trading token.
"""

from typing import Any, NamedTuple

SIGN_IN = "to the sign-in page"
ON = "redirected"  # anywhere else


class Answers(NamedTuple):
    visitor: Any
    owner: Any
    other: Any
    suspended: Any  # from trading
    locked_out: Any  # suspended from signing in
    read_only: Any
    moderator: Any


def everyone(answer=200):
    return Answers(*[answer] * 7)


def signed_in(answer=200, *, visitors=SIGN_IN):
    return Answers(visitors, answer, answer, answer, visitors, visitors, answer)


def owner_only(answer):
    return signed_in(404)._replace(owner=answer)


def with_token(answer=200, *, read_only=200):
    return Answers(401, answer, answer, answer, 403, read_only, answer)


def api_write(answer):
    return with_token(answer, read_only=403)


def moderators(answer=200):
    # The admin's sign-in page then turns away those who are signed in and not staff.
    return everyone(SIGN_IN)._replace(moderator=answer)


PUBLIC_API = everyone()._replace(locked_out=403)
ORDER = {"word": "torus", "side": "buy", "shares": 1, "limit_price": 900}
TICKET = {"side": "buy", "shares": 1, "seen_price": "{price}", "key": "k"}
REASON = {"reason": "A reason."}


def get(answers, addresses):
    return [("GET", address, None, answers) for address in addresses.split()]


PAGES = [
    *get(
        everyone(),
        """/ /papers/ /papers/{day}/ /papers/cs.DC/ /papers/cs.DC/{day}/ /paper/{paper}/
        /paper/{paper}/authors/ /paper/{paper}/bibtex/ /search/?q=agent /papers/atom/ /papers/cs.DC/atom/
        /search/atom/?q=agent /words/agent/atom/ /feeds/{feed}/atom/ /digest/unsubscribe/{digest}/ /market/
        /phrases/ /phrases/?q=agent /phrases/papers/?q=agent /phrases/counts.csv?q=agent
        /phrases/preview.png?q=agent /phrases/small/?q=agent /words/agent/preview.png
        /market/trends/ /how-it-works/ /words/agent/ /words/agent/ticket/ /words/agent/quote/ /leaderboard/
        /players/owner/ /reading/ /combine/ /api/v1/docs/""",
    ),
    *get(everyone(ON), "/abs/{paper}/ /pdf/{paper}/ /list/cs.DC/new/ /words/agent/start/"),
    *get(everyone(404), "/paper/nonsense/"),
    *get(
        signed_in(),
        """/day/{day}/ /feeds/ /digest/ /library/ /library/export.bib /library/export.csv /portfolio/
        /portfolio/margin/ /portfolio/royalties/ /portfolio/statement/ /portfolio/statement.csv
        /portfolio/privacy/ /market/propose/ /market/proposals/ /report/word/agent/ /reading/categories/
        /unsent/""",
    ),
    *get(owner_only(200), "/portfolio/royalties/{day}/"),
    ("POST", "/mark-read/", {"unread": "2025-03-04"}, signed_in(ON)),
    ("POST", "/day/{day}/mark-read/", {"unread": "2025-03-04"}, signed_in(ON)),
    ("POST", "/reading/layout/", {"compact": "on"}, signed_in(ON)),
    ("POST", "/feeds/", {}, signed_in(ON)),
    ("POST", "/digest/", {"frequency": "weekly"}, signed_in(ON)),
    ("POST", "/paper/{paper}/save/", {"note": "Mine."}, signed_in(ON)),
    ("POST", "/paper/{paper}/unsave/", {}, signed_in(ON)),
    *get(signed_in(), "/interests/ /interests/ratings/?papers={paper}"),
    ("POST", "/paper/{paper}/rate/", {"rating": 1}, signed_in(ON)),
    ("POST", "/interests/", {"text": "gossip protocols"}, signed_in(ON)),
    ("POST", "/interests/999/", {"state": "paused"}, signed_in(ON)),
    ("POST", "/watch/", {"q": "gossip"}, signed_in(ON)),
    ("POST", "/watch/cs.OS/", {}, signed_in(ON)),
    ("POST", "/portfolio/privacy/", {}, signed_in(ON)),
    ("POST", "/words/torus/trade/", TICKET, signed_in(ON)._replace(suspended=200)),
    ("POST", "/orders/{order}/cancel/", {}, owner_only(ON)),
    ("POST", "/market/propose/", {"word": "nothing new"}, signed_in(409)._replace(suspended=403)),
    ("POST", "/market/proposals/{proposal}/withdraw/", {}, owner_only(ON)),
    ("POST", "/report/word/agent/", {"ground": "offensive"}, signed_in(ON)),
    ("POST", "/sample/publish/", {}, everyone(404)),
]

CALL_PAGES = [
    *get(everyone(), "/calls/ /calls/ranking/ /calls/new/?q=agent"),
    *get(everyone(ON), "/calls/start/?q=agent"),
    *get(everyone(404), "/calls/1-forged/ /calls/1-forged/preview.png"),
    *get(signed_in(visitors=204), "/calls/margin/"),
    *get(PUBLIC_API, "/api/v1/rankings/callers/"),
    ("POST", "/calls/new/?q=agent", {"side": "over", "stake": 10, "line": 1, "key": "k"}, signed_in()),
    ("POST", "/calls/999/withdraw/", {}, signed_in(404)),
]

LIBRARY = [
    *get(everyone(), "/library/live/{live}.bib"),
    *get(
        signed_in(),
        """/library/import/ /library/import/by-name/?name=Ann+Example /library/tags/
        /library/entries/{entry}/remove/ /library/saved/{saved}/remove/ /library/saved/?papers={paper}""",
    ),
    *get(
        owner_only(200),
        """/library/import/{import}/ /library/entries/{entry}/ /library/entries/{entry}/bibtex/
        /library/saved/{saved}/""",
    ),
    *get(signed_in(ON)._replace(owner=200), "/library/tags/{tag}/"),
    ("POST", "/welcome/", {"subject": "cs.DC"}, signed_in(ON)),
    ("POST", "/library/import/", {"text": "1906.00020"}, signed_in(ON)),
    ("POST", "/library/import/{import}/confirm/", {}, signed_in(ON)),
    ("POST", "/library/import/{import}/undo/", {}, signed_in(ON)),
    ("POST", "/library/entries/{entry}/", {"note": "Mine."}, owner_only(ON)),
    ("POST", "/library/entries/{entry}/remove/", {"with_note": "1"}, signed_in(ON)),
    ("POST", "/library/saved/{saved}/", {"note": "Mine."}, owner_only(ON)),
    ("POST", "/library/saved/{saved}/remove/", {"with_note": "1"}, signed_in(ON)),
    ("POST", "/library/tags/add/", {"tags": "mine"}, signed_in(ON)),
    ("POST", "/library/tags/{tag}/", {"action": "delete"}, signed_in(ON)),
]

LIBRARY_API = [
    *get(with_token(), "bibtex/ entries/ tags/"),
    *get(with_token(404)._replace(owner=200), "entries/{entry}/ {paper}/tags/"),
    ("POST", "import/", {"text": "1906.00020"}, api_write(200)),
    ("PUT", "{paper}/tags/", {"tags": ["mine"]}, api_write(200)),
    ("PATCH", "entries/{entry}/", {"note": "Mine."}, api_write(404)._replace(owner=200)),
    ("PUT", "tags/{tag}/address/", {}, api_write(404)._replace(owner=200)),
    *[
        ("DELETE", address, {}, api_write(404)._replace(owner=204))
        for address in ("entries/{entry}/", "import/{import}/", "tags/{tag}/", "tags/{tag}/address/")
    ],
]

ACCOUNTS = [
    *get(
        signed_in(),
        """/accounts/settings/ /accounts/email/ /accounts/tokens/ /accounts/export/ /accounts/delete/
        /accounts/reauthenticate/ /accounts/reauthenticate/code/ /accounts/password/change/
        /accounts/2fa/""",
    ),
    *get(signed_in(ON, visitors=200), "/accounts/login/ /accounts/signup/"),
    *get(signed_in(200, visitors=ON), "/accounts/logout/"),
    *get(
        everyone(),
        """/accounts/inactive/ /accounts/confirm-email/ /accounts/confirm-email/forged/
        /accounts/password/reset/ /accounts/password/reset/done/ /accounts/password/reset/key/done/
        /accounts/password/reset/key/1-forged/""",
    ),
    *get(signed_in(ON), "/accounts/login/code/confirm/ /accounts/2fa/authenticate/"),
    *get(
        signed_in(ON),
        """/accounts/password/set/ /accounts/2fa/reauthenticate/ /accounts/2fa/totp/activate/
        /accounts/2fa/recovery-codes/generate/ /accounts/reauthenticate/code/confirm/""",
    ),
    *get(
        signed_in(404),
        "/accounts/2fa/totp/deactivate/ /accounts/2fa/recovery-codes/ /accounts/2fa/recovery-codes/download/",
    ),
    ("POST", "/accounts/tokens/{token}/revoke/", {}, owner_only(ON)),
    ("POST", "/accounts/delete/", {"password": "wrong"}, signed_in()),
]

API = [
    *get(
        PUBLIC_API,
        """schema/ categories/ listings/ papers/ papers/{paper}/ papers/{paper}/bibtex/
        papers/{paper}/related/ search/?q=agent market/ words/ words/agent/ words/agent/history/
        words/agent/papers/ words/agent/trades/ words/agent/quote/?shares=1 rankings/ players/owner/
        trends/ phrases/?q=agent yardsticks/""",
    ),
    *get(
        with_token(),
        """calls/ trades/ orders/ portfolio/ portfolio/history/ portfolio/royalties/
        portfolio/royalties/{day}/ statement/ me/ me/papers/ watches/ library/ proposals/
        proposals/preview/?word=nothing portfolio/yardsticks/""",
    ),
    *get(with_token(404)._replace(owner=200), "orders/{order}/ calls/{call}/"),
    ("POST", "trades/", ORDER, api_write(201)._replace(suspended=403)),
    ("POST", "trades", ORDER, everyone(308)),
    ("POST", "orders/", ORDER, api_write(201)._replace(suspended=403)),
    (
        "POST",
        "calls/",
        {"phrase": "kv cache", "side": "over", "stake": 10},
        api_write(201)._replace(suspended=403),
    ),
    ("DELETE", "calls/{call}/", {}, api_write(404)._replace(owner=204)),
    ("POST", "proposals/", {"word": "nothing"}, api_write(201)._replace(suspended=403)),
    ("POST", "watches/", {"author": "Ann Example"}, api_write(201)),
    ("POST", "reports/", {"kind": "word", "target": "agent", "ground": "offensive"}, api_write(201)),
    ("PATCH", "me/", {"public": False}, api_write(200)),
    ("PUT", "library/{paper}/", {"note": "Mine."}, api_write(200)),
    ("DELETE", "library/{paper}/", {}, api_write(204)),
    *get(with_token(), "me/picks/ me/ratings/ me/interests/"),
    ("PUT", "me/ratings/{paper}/", {"rating": 1}, api_write(200)),
    ("DELETE", "me/ratings/{paper}/", {}, api_write(204)),
    ("POST", "me/interests/", {"description": "gossip protocols"}, api_write(201)),
    ("PATCH", "me/interests/999/", {"paused": True}, api_write(404)),
    ("DELETE", "me/interests/999/", {}, api_write(404)),
    ("PUT", "me/read/{day}/", {}, api_write(204)),
    ("DELETE", "me/read/{day}/", {}, api_write(204)),
    ("DELETE", "orders/{order}/", {}, api_write(404)._replace(owner=204)),
    ("DELETE", "watches/{watch}/", {}, api_write(404)._replace(owner=204)),
    ("DELETE", "proposals/{proposal}/", {}, api_write(404)._replace(owner=204)),
]

ADMIN = [
    *get(
        moderators(),
        """./ paired-trades/ close-market/ lift-close/ retry-fetching/ list-opening-words/
        market/trade/ market/transfer/
        market/transfer/{transfer}/ market/transfer/{transfer}/reverse/ accounts/moderationentry/
        desk/report/ desk/report/{report}/ desk/report/{report}/uphold/ desk/report/{report}/dismiss/
        desk/report/{report}/redact/ desk/report/{report}/remove-comment/
        papers/paper/ papers/paper/{key}/ papers/paper/{key}/hide/ papers/paper/{key}/restore/
        papers/listing/ papers/listing/{day}/ papers/listing/{day}/void/ arxiv/failedfetch/ accounts/user/
        accounts/user/{user}/ accounts/user/{user}/suspend/ accounts/user/{user}/lift-suspension/
        accounts/user/{user}/rename/ accounts/user/{user}/exclude/ accounts/user/{user}/include/
        proposals/proposal/ proposals/proposal/{proposal}/ proposals/proposal/{proposal}/approve/
        proposals/proposal/{proposal}/reject/ market/word/ market/word/{word}/ market/word/{word}/freeze/
        market/word/{word}/unfreeze/ market/word/{word}/delist/ market/calledphrase/
        market/calledphrase/{phrase}/ market/calledphrase/{phrase}/void/ market/calledphrase/{phrase}/block/
        market/calledphrase/{phrase}/unblock/""",
    ),
    *[
        ("POST", f"accounts/user/{{user}}/{for_admins}/", REASON, moderators(403))
        for for_admins in ("appoint", "dismiss", "turn-off-two-factor")
    ],
    ("POST", "list-word/", REASON | {"word": "nothing"}, moderators(403)),
    *get(signed_in(403)._replace(moderator=ON), "login/"),
    ("POST", "logout/", {}, everyone(ON)),
    ("POST", "close-market/", REASON, moderators(ON)),
    ("POST", "papers/paper/{key}/hide/", REASON, moderators(ON)),
    ("POST", "market/word/{word}/freeze/", REASON, moderators(ON)),
]

EXPECTATIONS = [
    (method, prefix + address.removeprefix("./"), body, answers)
    for prefix, group in [
        ("", PAGES),
        ("", CALL_PAGES),
        ("", LIBRARY),
        ("/api/v1/library/", LIBRARY_API),
        ("", ACCOUNTS),
        ("/api/v1/", API),
        ("/admin/", ADMIN),
    ]
    for method, address, body, answers in group
]
