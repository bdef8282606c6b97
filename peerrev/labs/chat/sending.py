"""Sending each queued post at most once, each in a thread of its own.

The job only starts them, so a webhook that hangs holds neither another lab's post nor a process of Celery's.
A post is claimed before it is sent, and goes back to waiting only if the service certainly does not have it.
"""

import logging
import threading
from datetime import datetime, timedelta

from django.conf import settings
from django.db import connection, transaction
from django.db.models import F, Q
from django.utils import timezone

from peerrev.labs.chat import transport
from peerrev.labs.chat.addresses import Address, BadAddress, unseal
from peerrev.labs.chat.composing import compose
from peerrev.labs.chat.models import Post, Webhook
from peerrev.labs.chat.payloads import Json, payload_for
from peerrev.labs.chat.queueing import is_still_due
from peerrev.labs.chat.transport import Outcome, Result

logger = logging.getLogger(__name__)

State = Post.State

MOST_A_RUN = 20  # Discord takes 50 requests a second from one address
BETWEEN_POSTS = timedelta(seconds=1)  # Slack's limit for one webhook
FIRST_PAUSE, LONGEST_PAUSE = timedelta(seconds=15), timedelta(minutes=30)
LONGEST_SEND = timedelta(minutes=2)  # after which its sender is taken to have died


def start_due_posts() -> list[threading.Thread]:
    """Safe to repeat, or to run twice at once."""
    now, threads = timezone.now(), []
    unfinished = Post.objects.filter(~Q(state=State.OVER), not_before__lte=now)
    for post in unfinished.exclude(lab__webhook__not_before__gt=now).order_by("tries", "pk")[:MOST_A_RUN]:
        webhook = Webhook.objects.select_related("lab").filter(lab=post.lab_id).first()
        if webhook is None or (post.state == State.WAITING and not is_still_due(post, webhook, now)):
            _drop(post)
        elif post.state == State.SENDING:
            _record(post, webhook, transport.unknown("The site stopped while it was posting."))
        elif thread := _start(post, webhook, now):
            threads.append(thread)
    return threads


def _drop(post: Post) -> None:
    """One that never left is forgotten, so that a meeting that was put off still gets its post."""
    as_read = Post.objects.filter(pk=post.pk, state=post.state)
    if post.state == State.WAITING and post.kind != Post.Kind.TEST:
        as_read.delete()
    else:
        as_read.update(state=State.OVER)


def _start(post: Post, webhook: Webhook, now: datetime) -> threading.Thread | None:
    try:
        address = unseal(webhook.sealed_address, settings.CHAT_HOSTS)
        bulletin = compose(post, webhook.lab, now)
    except BadAddress as refusal:
        problem = str(refusal)
    except Exception:  # whatever is wrong with one lab's post, the others still go
        logger.exception("The %s could not be written", post)
        problem = "The site could not write the post."
    else:
        if bulletin is None:
            Post.objects.filter(pk=post.pk, state=State.WAITING).update(state=State.OVER)
            return None
        details = (post, webhook, address, payload_for(address.service, bulletin))
        thread = threading.Thread(target=_send, args=details, name=str(post), daemon=True)
        if not _claim(post, webhook):
            return None
        thread.start()
        return thread
    if _claim(post, webhook):
        _record(post, webhook, Outcome(Result.NOT_YET, problem))
    return None


@transaction.atomic
def _claim(post: Post, webhook: Webhook) -> bool:
    """Of two runs at once only one changes the rows, and none if the webhook was replaced meanwhile."""
    now = timezone.now()
    as_read = Post.objects.filter(pk=post.pk, state=State.WAITING, tries=post.tries)
    is_ours = Webhook.objects.filter(
        pk=webhook.pk, sealed_address=webhook.sealed_address, not_before__lte=now
    ).update(not_before=now + LONGEST_SEND) and as_read.update(
        state=State.SENDING, tries=F("tries") + 1, not_before=now + LONGEST_SEND
    )
    transaction.set_rollback(not is_ours)
    return bool(is_ours)


def _send(post: Post, webhook: Webhook, address: Address, payload: Json) -> None:
    try:
        _record(post, webhook, transport.post(address, payload))
    except Exception as error:  # its text may quote the address. The claim stands, and runs out
        logger.error("The %s ended in a %s.", post, type(error).__name__)
    finally:
        connection.close()


@transaction.atomic
def _record(post: Post, webhook: Webhook, outcome: Outcome) -> None:
    now = timezone.now()
    if outcome.result == Result.SENT:
        news: dict[str, object] = {"posted_at": now, "is_gone": False}
    else:
        logger.info("The %s failed: %s", post, outcome.result.name.lower().replace("_", " "))
        news = {"failed_at": now, "failure": outcome.problem}
        news["is_gone"] = webhook.is_gone or outcome.result == Result.GONE
    same_webhook = Webhook.objects.filter(pk=webhook.pk, sealed_address=webhook.sealed_address)
    same_webhook.update(not_before=now + max(outcome.wait, BETWEEN_POSTS), **news)
    is_retried = outcome.result == Result.NOT_YET and post.kind != Post.Kind.TEST
    Post.objects.filter(pk=post.pk, state=State.SENDING).update(
        state=State.WAITING if is_retried else State.OVER,
        not_before=now + min(FIRST_PAUSE * 2 ** min(post.tries, 10), LONGEST_PAUSE),
    )
