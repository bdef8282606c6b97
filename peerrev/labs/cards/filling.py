"""Putting a reader's labs on a page's cards, after these have come out of the cache that all readers share.

A card has two markers: `<!--suggest ID-->` among its links, and `<!--suggested ID-->` at its foot.
Text cannot pose as one, since its `<` is escaped.
"""

import re
from functools import cache, lru_cache

from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from papers.ids import parse_id
from papers.templatetags.papers import unchanging
from peerrev.labs.cards.standing import Standing, Suggested, standing_of

_MARKER = re.compile(r"<!--(suggest|suggested) ([\w./-]+)-->")


def filled(page: str, request: HttpRequest) -> SafeString:
    """For someone in no lab, the markers are only taken out."""
    pieces = _MARKER.split(page)
    texts, kinds, papers = pieces[::3], pieces[1::3], pieces[2::3]
    user_id = request.user.pk if papers else None
    standing = standing_of(user_id, set(map(key_of, papers))) if user_id else None
    if not (standing and standing.labs):
        return SafeString("".join(texts))
    parts: list[str] = [unchanging("labs/cards/_head.html")]
    for text, kind, paper in zip(texts, kinds, papers, strict=False):
        parts += [text, button(standing, paper) if kind == "suggest" else foot(standing, paper)]
    return SafeString("".join([*parts, texts[-1], _form(request, standing)]))


def button(standing: Standing, paper: str) -> SafeString:
    """Out of sight once each of her labs has the paper."""
    is_needed = len(standing.suggested.get(key_of(paper), ())) < len(standing.labs)
    return _button(paper, is_needed=is_needed)


def foot(standing: Standing, paper: str, *, more: str = "") -> SafeString:
    """A line for each of her labs that has the paper, and then `more`, which is HTML."""
    lines = "".join([_line(standing, paper, each) for each in standing.suggested.get(key_of(paper), ())])
    return _foot(paper, SafeString(lines + more)) if lines or more else _empty_foot(paper)


@lru_cache(maxsize=4096)
def key_of(paper: str) -> int:
    return parse_id(paper).key


@lru_cache(maxsize=4096)
def _button(paper: str, *, is_needed: bool) -> SafeString:
    return format_html(_pattern("_button.html", "paper", is_needed=is_needed), paper=paper)


def _foot(paper: str, lines: SafeString) -> SafeString:
    return format_html(_pattern("_foot.html", "paper", "lines"), paper=paper, lines=lines)


@lru_cache(maxsize=4096)  # most cards have this one, which says nothing of any lab
def _empty_foot(paper: str) -> SafeString:
    return _foot(paper, SafeString())


def _line(standing: Standing, paper: str, suggested: Suggested) -> str:
    pattern = _pattern(
        "_line.html",
        *("paper", "lab", "votes", "address", "action"),
        is_open=suggested.is_open,
        has_voted=suggested.has_voted,
        is_one_vote=suggested.votes == 1,
        is_only_lab=len(standing.labs) == 1,
    )
    ids = suggested.lab_id, suggested.id
    return format_html(
        pattern,
        paper=paper,
        lab=standing.labs[suggested.lab_id],
        votes=suggested.votes,
        address=_address("lab-suggestion", *ids),
        action=_address("lab-card-unvote" if suggested.has_voted else "lab-card-vote", *ids),
    )


def _form(request: HttpRequest, standing: Standing) -> str:
    first, *others = standing.labs
    action = _address("lab-card-choose") if others else _address("lab-card-suggest", first)
    context = {"action": action, "refresh": _address("lab-card-refresh"), "token": get_token(request)}
    return format_html(_pattern("_form.html", *context, "next"), **context, next=request.get_full_path())


@cache
def _pattern(name: str, *blanks: str, **variant: bool) -> str:
    """A template with `{blanks}` left in it, so that it is rendered once and not for each card."""
    context = {blank: f"{{{blank}}}" for blank in blanks} | variant
    return " ".join(render_to_string(f"labs/cards/{name}", context).split())


@lru_cache(maxsize=4096)
def _address(route: str, *ids: int) -> str:
    return reverse(route, args=ids)
