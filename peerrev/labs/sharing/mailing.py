"""Mailing the agenda before each meeting, once to each member who wants it."""

import logging
from datetime import datetime

from django.conf import settings
from django.core.mail import EmailMultiAlternatives
from django.db import transaction
from django.db.models import Q
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone

from accounts.models import OutgoingMail
from accounts.outbox import queue_mail
from accounts.restrictions import why_no_mail
from papers.models import Paper
from peerrev.labs.access import NotFound, locked
from peerrev.labs.meetings import local_day
from peerrev.labs.models import Lab, Membership
from peerrev.labs.sharing.announcing import agenda_bulletin, is_same_meeting, meeting_to_announce
from peerrev.labs.sharing.bulletins import Bulletin

logger = logging.getLogger(__name__)

MOST_PAPERS = 50


def mail_due_agendas() -> None:
    """Safe to repeat, or to run twice at once."""
    if not settings.EMAIL_URL:  # the outbox would print them, and nothing of a lab goes into a log
        return
    for lab in Lab.objects.filter(memberships__wants_mail=True).distinct():
        try:
            _leave_out_hidden_papers(lab, timezone.now())
            _mail_agenda(lab, timezone.now())
        except Exception:  # whatever is wrong with one lab, the others still get theirs
            logger.exception("The agenda of %s was not mailed", lab)


def _mail_agenda(lab: Lab, now: datetime) -> None:
    meeting = meeting_to_announce(lab, now)
    if meeting is None:
        return
    wanting = lab.memberships.filter(wants_mail=True).select_related("user")
    if due := [member for member in wanting if _is_due(member, meeting)]:
        agenda = agenda_bulletin(lab, now, most=MOST_PAPERS)
        for member in due:
            _queue(member, meeting, agenda, now)


def _leave_out_hidden_papers(lab: Lab, now: datetime) -> None:
    """Mail waits while its server is away. It is rewritten where it lies, so that nobody gets it twice."""
    waiting = OutgoingMail.objects.filter(topic=lab.mail_topic, is_refused=False)
    hidden = lab.suggestions.filter(paper_key__in=Paper.objects.hidden().values("id"))
    mentions = [Q(text__contains=arxiv_id) for arxiv_id in hidden.values_list("arxiv_id", flat=True)]
    outdated = waiting.filter(Q(*mentions, _connector=Q.OR)) if mentions else waiting.none()
    if not outdated.exists():
        return
    agenda = agenda_bulletin(lab, now, most=MOST_PAPERS)
    if not agenda.lines:
        outdated.delete()
    for member in lab.memberships.filter(user__in=outdated.values("user")):
        outdated.filter(user=member.user_id).update(**_bodies(member, agenda))


def _is_due(member: Membership, meeting: datetime) -> bool:
    lab, last = member.lab, member.mailed_for
    has_had_it = last is not None and is_same_meeting(local_day(lab, last), local_day(lab, meeting))
    return member.wants_mail and not has_had_it and not why_no_mail(member.user, of="agenda")


@transaction.atomic
def _queue(member: Membership, meeting: datetime, agenda: Bulletin, now: datetime) -> None:
    try:
        member = locked(member)  # against a second run, her removal and her unsubscribing
    except NotFound:
        return
    if _is_due(member, meeting):
        Membership.objects.filter(pk=member.pk).update(mailed_for=meeting)
        message = _compose(member, agenda)
        queue_mail(message, user=member.user, topic=member.lab.mail_topic, keep_for=meeting - now)


def _compose(member: Membership, agenda: Bulletin) -> EmailMultiAlternatives:
    bodies = _bodies(member, agenda)
    message = EmailMultiAlternatives(
        subject=" ".join(agenda.heading.split()),
        body=bodies["text"],
        to=[member.user.email],
        headers={
            "List-Unsubscribe": f"<{_way_out(member)}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        },
    )
    message.attach_alternative(bodies["html"], "text/html")
    return message


def _bodies(member: Membership, agenda: Bulletin) -> dict[str, str]:
    context = {"agenda": agenda, "leave": _way_out(member)}
    return {
        "text": render_to_string("labs/sharing/message.txt", context),
        "html": render_to_string("labs/sharing/message.html", context),
    }


def _way_out(member: Membership) -> str:
    return settings.PUBLIC_URL + reverse("agenda-unsubscribe", args=[member.mail_token])
