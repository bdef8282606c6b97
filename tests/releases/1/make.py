"""Made the files beside it. It runs only with release 1 (commit d765c14); see ../README.md.

The papers are the sample edition's invented ones, and every person, password and key is invented too.
"""

import gzip
import json
import os
import re
import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing
from datetime import UTC, date, datetime, time, timedelta
from importlib.resources import files
from pathlib import Path

import django
import time_machine

HERE, DATA = Path(__file__).resolve().parent, Path(tempfile.mkdtemp())
SECRET_KEY = "the invented secret key of the site that pins release one"
(DATA / "secret-key").write_text(SECRET_KEY)
os.environ |= {"PEERREV_DATA_DIR": str(DATA), "DJANGO_SETTINGS_MODULE": "peerrev.settings"}
os.environ["PEERREV_RATE_LIMITS"] = "0"
sys.path.append(str(HERE.parent))
django.setup()

# ruff: noqa: E402, I001
import interface
import visit
from allauth.account.models import EmailAddress, EmailConfirmation
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal.auth import TOTP
from django.apps import apps
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission
from django.core.management import call_command
from django.db import connection
from django.utils import timezone

from accounts.tokens import issue_token
from accounts.users import create_user
from market import orders, privacy, trading, visits
from market.amounts import to_price
from market.models import Transfer
from market.opening import settle_and_open
from market.proposals import proposing, trends
from market.proposals.models import Backlog
from market.vocabulary import find_word
from papers import listing_states, taxonomy
from papers.arxiv import models as arxiv
from papers.edition import go_live
from papers.ids import parse_id
from papers.library.saving import save_paper
from papers.models import Paper
from papers.reading import marks, watches
from papers.records import DaySource, Kind, Record, Version
from papers.storing import store_records
from peerrev.desk import database, moderators
from peerrev.desk.digest.subscriptions import set_frequency
from peerrev.desk.feeds.keys import issue_feed_key
from peerrev.desk.moderation import hours, papers, people, proposals, reports, staff, words
from peerrev.desk.personal_data.deletion import delete_account
from peerrev.desk.reports.filing import file_report

PASSWORD, TOTP_SECRET = "an invented pass phrase", "INVENTEDINVENTEDINVENTEDINVENTED"
DAYS = [day for n in range(38) if (day := date(2025, 3, 3) + timedelta(n)).weekday() < 5]
SAMPLE = (files("peerrev.sample") / "data/papers.jsonl").read_text().splitlines()
clock = time_machine.travel(datetime(2025, 3, 1, tzinfo=UTC), tick=False).start()


def record(arxiv_id, **fields):
    text = {"title": "A quiet note", "abstract": "An agent rests.", "authors": ("Ann Example",)}
    return Record(id=parse_id(arxiv_id), **text | {"categories": ("cs.DC",)} | fields)


def publish(number):
    """Twelve listings of ten papers, then short ones, so that an order can grow old."""
    day = DAYS[number]
    clock.move_to(datetime.combine(day, time(15, 0, 0, 123456), UTC))
    chosen = [paper for paper in map(json.loads, SAMPLE) if paper["listing"] == number - 15]
    records = [
        record(
            f"{day:%y%m}.{number * 100 + serial:05d}",
            day=day,
            title=paper["title"],
            abstract=paper["abstract"],
            authors=tuple(paper["authors"]),
            categories=taxonomy.canonical_categories(paper["categories"]),
        )
        for serial, paper in enumerate(chosen, 1)
    ]
    filler = record(
        f"{day:%y%m}.{number * 100 + 50:05d}",
        day=day,
        abstract="An agent with a quantum memory maps a galaxy on a torus, and rests in a ring.",
        day_source=DaySource.HARVEST,
    )
    store_records([*records, filler])
    listing_states.complete_listings(days=[day])
    settle_and_open()


def trade(user, side, shares, word, **options):
    clock.shift(61)
    key = f"{side} {word} {timezone.now()}"
    return trading.trade(user=user, word=find_word(word), side=side, shares=shares, key=key, **options)


def order(user, side, word, limit):
    key = f"{side} {word} at {limit}"
    return orders.place_order(
        user=user, word=find_word(word), side=side, shares=1, limit_price=to_price(limit), key=key
    )


def person(handle):
    user = create_user(handle=handle, email=f"{handle}@example.org", password=PASSWORD)
    EmailAddress.objects.get_or_create(user=user, email=user.email, defaults={"primary": True})
    return user


# People

database.prepare()
ada, bo, cy, dee, eve, mo, chief = map(person, ["ada", "bob", "cyd", "dee", "eve", "moe", "chief"])
bot = create_user(handle="bot")
moderators.appoint_admin(user=chief)
staff.appoint(moderator=chief, user=mo, reason="Reads every morning.")
mo.user_permissions.add(Permission.objects.get(codename="view_paper"))
mo.groups.get().permissions.add(Permission.objects.get(codename="view_word"))
mo = type(mo).objects.get(pk=mo.pk)
LogEntry.objects.log_actions(chief.pk, [mo], action_flag=2, change_message="Changed.")
TOTP.activate(chief, TOTP_SECRET)
recovery_code = RecoveryCodes.activate(chief).get_unused_codes()[0]
EmailAddress.objects.filter(user__in=[ada, chief]).update(verified=True)
EmailConfirmation.create(EmailAddress.objects.create(user=bo, email="bob@elsewhere.example"))
tokens = {
    "ada": issue_token(user=ada, name="Laptop", can_trade=True),
    "ada, reading": issue_token(user=ada, name="Zoë’s script", can_trade=False),
    "bob": issue_token(user=bo, name="Phone", can_trade=True),
    "bot": issue_token(user=bot, name="create_player", can_trade=True),
}

# Six weeks of papers and trades

for number in range(len(DAYS)):
    publish(number)
    if number == 1:
        for user, word in [(ada, "agent"), (bo, "agent"), (bo, "galaxy"), (eve, "quantum"), (bot, "memory")]:
            trade(user, "buy", 2, word)
        order(ada, "buy", "agent", 2)  # lapses
    if number == 18:
        trade(ada, "buy", 3, "quantum", limit_price=to_price(5000))
        trade(ada, "buy", 1, "galaxy")
        trade(cy, "buy", 1, "memory")
        order(ada, "buy", "memory", 5000)  # fills
        orders.cancel_order(user=ada, order_id=order(ada, "sell", "agent", 9000).id)
        watches.watch_subjects(user=ada, subjects=map(taxonomy.subject, ["cs.DC", "math", "physics"]))
        watches.watch_search(user=ada, query='agent OR "black hole" -survey')
        watches.watch_author(user=ada, name="Ann Example")
    if number == 22:
        trade(ada, "sell", 1, "quantum")
        visits.record_visit(user=ada)
today = DAYS[-1]
trade(ada, "buy", 1, "agent")
order(ada, "sell", "agent", 8000)
privacy.set_public(user=bo, public=False)

# Papers of the rarer kinds

first = Paper.objects.filter(day=DAYS[16]).order_by("id").first()
submitted = (Version(1, datetime(2025, 3, 2, tzinfo=UTC)), Version(2, datetime(2025, 4, 7, tzinfo=UTC)))
store_records(
    [
        record(
            "2503.00050",
            day=today,
            kind=Kind.REPLACEMENT,
            title=r"On $\mathbb{Z}_2$ tori \& <b>tags</b>",
            abstract=r"An agent with a quantum memory maps a galaxy on a torus, for $n<3f$. 日本語 🙂",
            authors=r"Zo\"e M\"uller (Invented Institute), J. Wang and Ann Example",
            version=2,
            versions=submitted,
            comments="12 pages",
            doi="10.0000/invented.1",
            journal_ref="J. Invented 1 (2025) 1",
        ),
        record("2503.00150", day=today, kind=Kind.REPLACEMENT, version=2, withdrawn=True),
        record(
            "2503.00250",
            day=today,
            kind=Kind.CROSS_LIST,
            categories=("cs.DC", "math.CO"),
            cross_listed_in=("math.CO",),
        ),
        record("cs/9901901", day=date(1999, 1, 12), day_source=DaySource.ESTIMATE),
        record("2401.90001", day=today, kind=Kind.REPLACEMENT, version=3),  # its own day is unknown
        record("2504.02660", day=DAYS[26]),  # late for its listing
    ]
)
listing_states.await_listings(days=[date(2025, 2, 26), date(2025, 2, 27)])
listing_states.void_listings(days=[date(2025, 2, 26)])
listing_states.mark_absent(day=date(2025, 2, 25))
settle_and_open()

# Reading

newest = list(Paper.objects.filter(day=today).order_by("id"))
mutes = [
    "survey",
    "dark matter",
    'author:"Wang, J."',
    "title:review",
    "cat:hep-th",
    "superconduct*",
    "a1 OR b2",
]
watches.set_filters(user=ada, cross_lists=True, replacements=True, mutes=mutes)
watches.set_filters(user=bo, cross_lists=False, replacements=False, mutes=[])
marks.mark_read(
    user=ada, papers={DAYS[26]: list(Paper.objects.filter(day=DAYS[26]).values_list("id", flat=True))}
)
save_paper(user=ada, paper=first, note="Ask Zoë: is §2 right?\nTwo lines, “quoted”, \\ and <b>.")
save_paper(user=ada, paper=Paper.objects.get(arxiv_id="2503.00050"))
save_paper(user=ada, paper=newest[0], note="Hidden since.")
save_paper(user=eve, paper=first, note="Goes with the account.")
feed_key = issue_feed_key(user=ada)
for user, frequency in [(ada, "daily"), (bo, "weekly"), (cy, "off")]:
    set_frequency(user=user, frequency=frequency)

# Proposals, reports and moderation

listed, refused, withdrawn = (proposing.propose(user=ada, name=name) for name in ("rests", "maps", "ring"))
proposals.approve(moderator=mo, proposal=listed, reason="In steady use.")
proposals.reject(moderator=mo, proposal=refused, reason="Too general.")
proposing.withdraw(user=ada, proposal_id=withdrawn.id)
proposing.propose(user=bo, name="quantum memory", other_forms=["quantum memories"])
upheld = file_report(reporter=ada, target=newest[0], ground="private", text="It gives a home address.")
dismissed = file_report(reporter=bo, target=find_word("agent"), ground="rigged")
file_report(reporter=ada, target=eve, ground="cheating", text="Spare accounts?")
file_report(reporter=eve, target=first, ground="garbled")
file_report(reporter=bo, target=dee, ground="handle")
for reporter, ground in [(ada, "offensive"), (bo, "stuffed"), (cy, "other")]:
    file_report(reporter=reporter, target=newest[1], ground=ground, text="Please look.")
file_report(reporter=cy, target=find_word("torus"), ground="miscounted")
reports.uphold(moderator=mo, report=upheld, reason="It does.")
reports.dismiss(moderator=mo, report=dismissed, reason="The price follows use.")
papers.hide(moderator=mo, paper=newest[0], reason="Private details.")
words.freeze(moderator=mo, word=find_word("torus"), reason="Being looked into.")
words.delist(moderator=mo, word=find_word("galaxy"), reason="Counts the wrong papers.")
royalty = Transfer.objects.filter(player_id=bo.pk, kind="royalty").latest("id")
people.reverse_transfer(moderator=mo, transfer=royalty, reason="Paid by a stuffed abstract.")
until = timezone.now() + timedelta(days=7)
people.suspend(moderator=mo, user=cy, scope="trading", until=until, reason="Paired trades.")
people.exclude_from_rankings(moderator=mo, user=cy, reason="Paired trades.")
people.rename(moderator=mo, user=dee, handle="renamed", reason="Posed as someone.")
people.suspend(moderator=mo, user=dee, scope="signing_in", until=None, reason="Did it again.")
delete_account(user=eve)
trends.refresh()

# Following arXiv. These rows, and a backlog, are written directly, as only a night's work leaves them.

now = timezone.now()
go_live()
settle_and_open()
arxiv.Follower.objects.update_or_create(pk=1, defaults={"next_round_at": now + timedelta(hours=13)})
arxiv.Limiter.objects.update_or_create(pk=1, defaults={"last_request_at": now, "paused_until": now})
arxiv.FailedFetch.objects.create(url="https://rss.arxiv.org/rss/cs.OS", reason="503 Service Unavailable")
for category, outcome in zip(["cs.DC", "cs.GL", "cs.LG", "cs.OS"], arxiv.FeedRead.Outcome, strict=True):
    keys = [newest[-1].id] if outcome == "whole" else []
    arxiv.FeedRead.objects.create(day=today, category=category, outcome=outcome, at=now, new_keys=keys)
arxiv.Checkpoint.objects.create(pk=1, covered_from=DAYS[0], resume_from=today, good_through=today)
arxiv.Sighting.objects.create(datestamp=today, paper_key=newest[-1].id, is_recent=True)
arxiv.Sighting.objects.create(
    datestamp=today, paper_key=first.id, is_recent=False, replaced_from=today, added_categories="math.CO"
)
Backlog.objects.create(word=find_word("rests"), before=DAYS[0])
hours.close_market(moderator=mo, reason="Closed for the upgrade.")
browser = visit.signed_in("ada", PASSWORD)

for model in apps.get_models(include_auto_created=True):
    assert model._base_manager.exists(), f"No row in {model._meta.label}"
    for field in (field for field in model._meta.fields if field.choices):
        unused = {value for value, _ in field.flatchoices} - set(
            model._base_manager.values_list(field.name, flat=True)
        )
        assert not unused or model._meta.app_label in ("admin", "mfa"), f"No {field} is {unused}"

# What the release answered

public = f"""
    categories/ listings/ papers/?limit=12 papers/?category=cs.DC&day={today} papers/?kind=replacement
    papers/?q=agent&limit=5 papers/2503.00050/ papers/2503.00150/ papers/2503.00250/ papers/cs/9901901/
    papers/2401.90001/ papers/{newest[0].arxiv_id}/ papers/2503.00050/bibtex/ papers/2504.02750/related/
    search/?q=author:Müller search/?q=galaxy&since={DAYS[24]}&until={today} search/?q=%22
    market/ words/?limit=12 words/?q=agent words/agents/ words/torus/ words/galaxy/ words/rests/
    words/nonesuch/ words/agent/history/ words/agent/papers/?limit=3 words/agent/trades/
    rankings/?period=week rankings/?period=season rankings/?period=all players/ada/ players/bob/
    players/eve/ trends/ portfolio/
"""
own = f"""
    trades/ orders/ orders/1/ portfolio/ portfolio/history/ portfolio/royalties/ portfolio/royalties/{today}/
    statement/ me/ me/papers/ watches/ library/ proposals/ proposals/preview/?word=ring
"""
buy = {"word": "agent", "side": "buy", "shares": 1}
while_closed = [
    *({"get": path} for path in public.split()),
    *({"get": path, "as": "ada, reading"} for path in own.split()),
    *({"get": path, "as": "bob"} for path in ("me/", "statement/", "portfolio/", "proposals/")),
    {"post": "trades/", "as": "ada", "key": "closed", "body": buy},
]
once_open = [
    {"get": "market/"},
    {"get": "words/agent/quote/?side=buy&spend=1000", "as": "ada"},
    {"post": "trades/", "as": "ada, reading", "key": "refused", "body": buy},
    {"post": "trades/", "as": "ada", "key": "one", "body": buy},
    {"post": "trades/", "as": "ada", "key": "one", "body": buy},
    {"post": "trades/", "as": "bot", "key": "two", "body": {"word": "memory", "side": "sell", "shares": 2}},
    {"post": "orders/", "as": "ada", "key": "three", "body": buy | {"limit_price": "3"}},
    {"delete": "orders/5/", "as": "ada"},
    {"post": "watches/", "as": "bob", "body": {"author": "Ann Example"}},
    {"delete": "watches/1/", "as": "ada"},
    {"put": "library/2503.00250/", "as": "ada", "body": {"note": "Later."}},
    {"delete": "library/2503.00050/", "as": "ada"},
    {"put": f"me/read/{today}/", "as": "ada"},
    {"delete": f"me/read/{today}/", "as": "ada"},
    {"patch": "me/", "as": "bob", "body": {"public": True}},
    {"post": "proposals/", "as": "ada", "body": {"word": "ring"}},
    {"delete": "proposals/4/", "as": "bob"},
    {"post": "reports/", "as": "ada", "body": {"kind": "word", "target": "agent", "ground": "rigged"}},
    {"get": "portfolio/", "as": "ada"},
]
site = {
    "moment": timezone.now().isoformat(),
    "secret_key": SECRET_KEY,
    "password": PASSWORD,
    "session": {"handle": "ada", "cookie": browser.cookies["sessionid"].value},
    "two_factor": {"handle": "chief", "secret": TOTP_SECRET, "recovery_code": recovery_code},
    "shut_out": ["renamed", "eve"],
    "tokens": tokens,
    "private_links": [f"/feeds/{feed_key}/atom/", f"/digest/unsubscribe/{ada.digest.token}/"],
}


def write(name, content):
    text = json.dumps(content, indent=1, ensure_ascii=False)
    # Lists of plain values go on one line, which halves the files.
    (HERE / name).write_text(
        re.sub(r"\[\n[^\[\]{}]{1,300}\]", lambda m: re.sub(r"\n *", "", m[0]), text) + "\n"
    )


call_command("audit")
call_command("backup", HERE / "site.backup")
with closing(sqlite3.connect(connection.settings_dict["NAME"])) as stored:
    stored.execute("PRAGMA wal_checkpoint(TRUNCATE)")
(HERE / "peerrev.sqlite3.gz").write_bytes(gzip.compress((DATA / "peerrev.sqlite3").read_bytes()))
write("site.json", site)
requests = {"while_closed": while_closed, "once_open": once_open}
write("api.json", visit.ask_api(requests, site))
print(visit.sign_in_every_way(site))
offered = (interface.routes, interface.commands, interface.tasks, interface.operations)
write("interface.json", {describe.__name__: describe() for describe in offered})
write("python.json", interface.python_names())
shutil.rmtree(DATA)
