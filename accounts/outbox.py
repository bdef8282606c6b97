"""Mail waits in the database and a job sends it, so that no page waits for a mail server."""

import logging
import smtplib
import time
from datetime import timedelta
from email.utils import formatdate, make_msgid, parseaddr

from django.conf import settings
from django.core.cache import cache
from django.core.mail import EmailMessage, EmailMultiAlternatives
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import OutgoingMail, User

logger = logging.getLogger(__name__)

KEPT_FOR = timedelta(days=3)
FIRST_PAUSE, LONGEST_PAUSE = timedelta(seconds=15), timedelta(minutes=15)
SECONDS_A_RUN = 30
_LONGEST_SEND = timedelta(minutes=3)  # after which its sender is taken to have died
_SENDER_LOCK = "outbox:sender"


def queue_mail(
    message: EmailMessage, *, user: User | None, topic: str = "", keep_for: timedelta = KEPT_FOR
) -> None:
    """Each of `message.to` gets a copy of its text, HTML and headers, if the caller's transaction commits.

    It is erased with `user`'s account, and replaces any mail to them on the same `topic` that still waits.
    """
    if message.cc or message.bcc or message.attachments:
        raise ValueError("The outbox takes no copies and no attachments.")
    message.message()  # a bad header is the caller's fault, so it is raised here
    if not settings.EMAIL_URL:  # it is only printed
        message.send()
        return
    if user and topic:
        withdraw_mail(user=user, topics=[topic])
    alternatives = getattr(message, "alternatives", [])
    domain = parseaddr(settings.DEFAULT_FROM_EMAIL)[1].rpartition("@")[2]
    for address in message.to:
        # The same at each try, so a mailbox can drop the copy if a server took a message and then timed out.
        headers = {"Message-ID": make_msgid(domain=domain), "Date": formatdate()}
        OutgoingMail.objects.create(
            user=user,
            topic=topic,
            to=address,
            subject=str(message.subject),
            text=str(message.body),
            html=next((content for content, kind in alternatives if kind == "text/html"), ""),
            headers=headers | {"Auto-Submitted": "auto-generated"} | message.extra_headers,
            expires_at=timezone.now() + keep_for,
        )


def withdraw_mail(*, user: User, topics: list[str]) -> None:
    OutgoingMail.objects.filter(user=user, topic__in=topics).delete()


def delayed_mail() -> QuerySet[OutgoingMail]:
    return OutgoingMail.objects.filter(failures__gt=0, is_refused=False)


def is_failing() -> bool:
    """More than a hiccup, or a server's asking a new sender to come back later."""
    return delayed_mail().filter(created_at__lt=timezone.now() - LONGEST_PAUSE).exists()


def send_due_mail() -> int:
    """Returns how many were sent. Safe to repeat, or to run twice at once."""
    _erase_expired()
    due = OutgoingMail.objects.filter(is_refused=False, next_try_at__lte=timezone.now())
    # One sender at a time, or a server that hangs would soon hold every one of Celery's processes.
    if not due.exists() or not cache.add(_SENDER_LOCK, True, SECONDS_A_RUN + _LONGEST_SEND.seconds):
        return 0
    sent, deadline = 0, time.monotonic() + SECONDS_A_RUN
    try:
        # What is useful for the shortest time, such as a reset link, goes first.
        while time.monotonic() < deadline and (mail := due.order_by("failures", "expires_at").first()):
            if due.filter(pk=mail.pk).update(next_try_at=timezone.now() + _LONGEST_SEND):
                sent += _send(mail)
    finally:
        cache.delete(_SENDER_LOCK)
    return sent


def is_server_away(error: Exception) -> bool:
    """As opposed to a fault of one message or one address."""
    of_the_message = (smtplib.SMTPRecipientsRefused, smtplib.SMTPDataError)
    return isinstance(error, OSError) and not isinstance(error, of_the_message)


def _erase_expired() -> None:
    expired = OutgoingMail.objects.filter(expires_at__lte=timezone.now())
    if expired.exists():  # so that an idle run takes no write lock
        if given_up := expired.filter(is_refused=False).count():
            logger.error("Gave up on mail that could not be sent in time: %d in all.", given_up)
        expired.delete()


def _send(mail: OutgoingMail) -> bool:
    message = EmailMultiAlternatives(mail.subject, mail.text, to=[mail.to], headers=mail.headers)
    if mail.html:
        message.attach_alternative(mail.html, "text/html")
    try:
        message.send()
    except Exception as error:  # whatever is wrong with one message, the others still go
        _note_failure(mail, error)
        return False
    mail.delete()
    return True


def _note_failure(mail: OutgoingMail, error: Exception) -> None:
    row, code = OutgoingMail.objects.filter(pk=mail.pk), _reply_code(error)
    # What a server says of one message may quote its address, which stays out of the log.
    problem = f"{type(error).__name__}: {error if is_server_away(error) else code or 'unsendable'}"[:200]
    if code >= 500:
        logger.warning("Mail %d was refused for good (%s).", mail.pk, problem)
        row.update(is_refused=True, problem=problem, text="", html="", headers={})
        return
    logger.warning("Mail %d could not be sent, and will be tried again (%s).", mail.pk, problem)
    pause = min(FIRST_PAUSE * 2 ** min(mail.failures, 10), LONGEST_PAUSE)
    row.update(failures=mail.failures + 1, problem=problem, next_try_at=timezone.now() + pause)


def _reply_code(error: Exception) -> int:
    """With which the server refused this address or this message. Otherwise 0."""
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        return min(code for code, _ in error.recipients.values())
    return error.smtp_code if isinstance(error, smtplib.SMTPDataError) else 0
