from typing import Any

from django.contrib import admin
from django.db.models import Count, Q, QuerySet, Sum
from django.http import HttpRequest

from market.models import Call, CalledPhrase
from papers.search.phrases import read_phrase
from peerrev.moderation.actions import calls
from peerrev.moderation.admin.actions import Action
from peerrev.moderation.admin.forms import VoidingForm
from peerrev.moderation.admin.pages import Pages
from peerrev.moderation.admin.site import desk

LATEST_SHOWN = 20


def _at_stake(phrase: CalledPhrase) -> dict[str, Any]:
    return calls.open_calls_on(phrase).aggregate(
        open_calls=Count("id"),
        over=Count("id", filter=Q(side=Call.Side.OVER)),
        staked=Sum("stake", default=0),
    )


@admin.register(CalledPhrase, site=desk)
class PhrasePages(Pages[CalledPhrase]):
    heading = "Called phrases"
    search_label = "Phrase"
    views = {"all": Q(), "blocked": Q(is_blocked=True)}
    row_actions = [
        Action(
            "void",
            "Void its calls",
            calls.void,
            "Every open call on this phrase ends undecided, and its stake is returned. Each player sees "
            "your reason. Decided calls stand. The phrase can be called again, unless you block it.",
            "The calls are void, and their stakes are returned.",
            applies=lambda phrase: calls.open_calls_on(phrase).exists(),
            form=VoidingForm,
            check=calls.check_has_no_call,
            is_final=True,
            preview=_at_stake,
            template="admin/void_calls.html",
            depends_on=_at_stake,
        ),
        Action(
            "block",
            "Block",
            calls.block,
            "Nobody can call it in any spelling, and only their makers see the calls that it has. "
            "Open calls run to their end, unless you void them.",
            "The phrase is blocked.",
            applies=lambda phrase: not phrase.is_blocked,
        ),
        Action(
            "unblock",
            "Unblock",
            calls.unblock,
            "It can be called again, and its calls can be shared.",
            "The phrase can be called again.",
            applies=lambda phrase: phrase.is_blocked,
        ),
    ]

    def search(self, request: HttpRequest, rows: QuerySet[CalledPhrase], text: str) -> QuerySet[CalledPhrase]:
        return rows.filter(Q(text__icontains=text) | Q(key=read_phrase(text).key))

    def list_context(self, request: HttpRequest, rows: list[CalledPhrase]) -> dict[str, Any]:
        counts = dict(Call.objects.open().filter(phrase__in=rows).values_list("phrase").annotate(Count("id")))
        return {"phrases": [(phrase, counts.get(phrase.pk, 0)) for phrase in rows]}

    def row_context(self, request: HttpRequest, row: CalledPhrase) -> dict[str, Any]:
        latest = row.calls.select_related("player__user").order_by("-id")[:LATEST_SHOWN]
        return _at_stake(row) | {"calls": latest}
