"""Rounds of faults, each followed by a wait for the site to recover unaided, and then the checks."""

import itertools
import time
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from statistics import median

from accounts.tokens import issue_token
from accounts.users import create_user
from benchmarks.faults.blows import Blows
from benchmarks.faults.load import Load
from benchmarks.faults.nights import PAPERS, PHRASES, WORDS, Nights
from market.calls.calling import make_call
from market.constants import CREDIT, WINDOW
from market.models import Call, Order, PhraseCount, Settlement, Trade, Transfer
from market.opening import settle_and_open
from market.trades.trading import trade
from market.words.vocabulary import find_word
from papers.models import Paper
from papers.search.phrases import read_phrase
from peerrev.operations.auditing import audit_findings
from peerrev.operations.database import prepare
from tests.support.services import wait_until

HOLDERS, TRADERS = 60, 4
ROUNDS_BETWEEN_OUTAGES = 8


def run(site, *, kills, seed):
    """Prints what happened, and returns what went wrong."""
    nights = Nights(site.folder, seed)
    tokens = _open_market(nights)
    site.start()
    recoveries = []
    with Load(site.url, tokens, seed) as load:
        blows = Blows(site, nights, load, seed)
        _recover(blows)
        for number in itertools.count():
            _round(blows, number)
            recoveries.append(_recover(blows))
            if site.redis and number % ROUNDS_BETWEEN_OUTAGES == 0:
                for outage in (blows.redis, blows.postgresql):
                    outage()
                    recoveries.append(_recover(blows))
            print(f"{blows.kills.total()} kills, {len(load.trades):,} trades", flush=True)
            if blows.kills.total() >= kills:
                break
    print(
        f"Kills: {', '.join(f'{what} {count}' for what, count in blows.kills.most_common())}.",
        f"Of these, {blows.mid_settlement} fell while a complete listing was yet to settle.",
        *blows.notes,
        f"Acknowledged: {len(load.trades):,} trades and {len(load.orders):,} standing orders.",
        f"Calls: {len(load.calls):,} acknowledged, {len(load.withdrawn):,} withdrawn.",
        f"Decided: {_decided().count():,} calls, the holders’ among them.",
        f"Sent again for want of an answer: {load.counts['resent']:,}.",
        f"Settled: {len(nights.days)} listings, with {_royalties().count():,} royalties.",
        f"Trading again after {median(recoveries):.1f} s (median), {max(recoveries):.1f} s (at most).",
        sep="\n",
    )
    checks = [*_check_trades(load), *_check_calls(load, nights), *_check_nights(nights), *audit_findings()]
    return [*load.problems, *blows.problems, *checks]


def _open_market(nights):
    prepare()
    nights.store(WINDOW)
    settle_and_open()
    for number in range(HOLDERS):
        holder, word = create_user(handle=f"holder{number}"), find_word(WORDS[number % len(WORDS)])
        trade(user=holder, word=word, side="buy", shares=10, key="opening")
        if number < 2 * len(PHRASES):  # both sides of each, so that the first round is sure to pay some
            phrase, side = read_phrase(PHRASES[number // 2]), Call.Side.values[number % 2]
            make_call(user=holder, phrase=phrase, side=side, credits=100, key="opening")
    traders = [create_user(handle=f"trader{number}") for number in range(TRADERS)]
    return [issue_token(user=user, name="faults", can_trade=True) for user in traders]


def _round(blows, number):
    """A web process dies at any moment, while an import and then the background work die as they settle."""
    delay, choice = blows.chance.uniform(0, 3), blows.chance.randrange(2)
    with ThreadPoolExecutor(1) as meanwhile:
        web_kill = meanwhile.submit(blows.web_process, delay, choice)
        blows.import_()
        web_kill.result()
    blows.import_()
    blows.settler()
    if blows.site.redis:
        (blows.beat, blows.serve)[number % 2]()


def _recover(blows):
    """Seconds until every complete listing has settled, the market is open and a trade has been made."""
    site, load, began = blows.site, blows.load, time.monotonic()

    def is_well():
        blows.restart_tripped_workers()
        if stopped := [each.name for each in (site.web, *site.background) if not each.is_running()]:
            raise RuntimeError(f"{stopped} stopped without being killed.")
        health = site.health()
        return health.get("status") in ("ok", "degraded") and health["market"]["state"] == "open"

    wait_until(is_well, "the market opens by itself", every=0.3)
    traded = len(load.trades)
    wait_until(lambda: len(load.trades) > traded + TRADERS, "trades are made again")
    return time.monotonic() - began


def _check_trades(load):
    """Each order was sent until it had an answer, so the books must hold just those acknowledged."""
    trades = Trade.objects.filter(player__user__username__startswith="trader")
    stored = {
        each.key: (each.id, each.side, each.shares, each.amount) for each in trades.filter(key__isnull=False)
    }
    told = {
        key: (each["id"], each["side"], each["shares"], Decimal(each["amount"]) * CREDIT)
        for key, each in load.trades.items()
    }
    for key in sorted({key for key, _ in stored.items() ^ told.items()}):
        yield f"Trade {key} was acknowledged as {told.get(key)}, and is stored as {stored.get(key)}."
    if dict(Order.objects.values_list("key", "id")) != {key: each["id"] for key, each in load.orders.items()}:
        yield "The standing orders are not those that were acknowledged."
    if trades.filter(key=None).count() != Order.objects.filter(state=Order.State.FILLED).count():
        yield "The trades made at openings are not one for each filled order."


def _check_calls(load, nights):
    """With the audit, which decides each call again from the counts, this shows that each was paid once."""
    calls = Call.objects.filter(player__user__username__startswith="trader")
    stored = {each.key: (each.id, each.side, each.stake, each.state == "withdrawn") for each in calls}
    told = {
        key: (each["id"], each["side"], Decimal(each["stake"]) * CREDIT, key in load.withdrawn)
        for key, each in load.calls.items()
    }
    for key in sorted({key for key, _ in stored.items() ^ told.items()}):
        yield f"Call {key} was acknowledged as {told.get(key)}, and is stored as {stored.get(key)}."
    for day, phrase, *count in PhraseCount.objects.values_list(
        "settlement__day", "phrase__text", "papers", "of"
    ):
        if count != [nights.uses[day, phrase], PAPERS]:
            yield f"On {day}, {nights.uses[day, phrase]} papers used “{phrase}”, and the count is {count}."
    if not _decided().exists():
        yield "No call was decided, so the run shows nothing of them."


def _check_nights(nights):
    """With the audit, which works out each royalty again, this shows that each was paid exactly once."""
    settled = list(Settlement.objects.order_by("id").values_list("day", "new_papers"))
    if settled != [(day, PAPERS) for day in nights.days]:
        yield "The listings did not settle once each, whole and in order."
    if Paper.objects.count() != PAPERS * len(nights.days):
        yield f"There are {Paper.objects.count():,} papers, not {PAPERS * len(nights.days):,}."
    if not _royalties().exists():
        yield "No royalty was paid, so the run shows nothing."


def _decided():
    return Call.objects.filter(state__in=["won", "lost", "tied"])


def _royalties():
    return Transfer.objects.filter(kind=Transfer.Kind.ROYALTY)
