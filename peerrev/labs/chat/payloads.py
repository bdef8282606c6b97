"""A bulletin as each service takes it: always one message, which pings nobody."""

from collections.abc import Callable
from dataclasses import replace
from html import escape as escape_entities
from typing import Any

from django.utils.text import Truncator

from peerrev.labs.chat.models import Service
from peerrev.labs.sharing import bulletins
from peerrev.labs.sharing.bulletins import Bulletin, Line, Link, defused

MOST_LINES = 10
LONGEST_TITLE = 200
LONGEST_ON_DISCORD = 2_000
LONGEST_ON_MATTERMOST = 16_383
_SUPPRESS_EMBEDS = 1 << 2

Json = dict[str, Any]


def payload_for(service: Service, bulletin: Bulletin) -> Json:
    bulletin = bulletin.cut_to(MOST_LINES)
    lines = [replace(line, title=Truncator(line.title).chars(LONGEST_TITLE)) for line in bulletin.lines]
    bulletin = replace(bulletin, lines=lines)
    match service:
        case Service.SLACK:
            return _for_slack(bulletin)
        case Service.MATTERMOST:
            return {"text": _fitted(bulletin, bulletins.escape, LONGEST_ON_MATTERMOST)}
        case Service.DISCORD:  # which shows entities as they are typed
            content = _fitted(bulletin, bulletins.escape_with_backslashes, LONGEST_ON_DISCORD)
            return {"content": content, "allowed_mentions": {"parse": []}, "flags": _SUPPRESS_EMBEDS}


def _fitted(bulletin: Bulletin, escape: Callable[[str], str], longest: int) -> str:
    """Whole lines are left out. Length is in UTF-16, the stricter way to count characters."""
    text = bulletins.as_markdown(bulletin, escape)
    if bulletin.lines and len(text.encode("utf-16-le")) > 2 * longest:
        return _fitted(bulletin.cut_to(len(bulletin.lines) - 1), escape, longest)
    return text


def _for_slack(bulletin: Bulletin) -> Json:
    """As rich text, since Slack's own markup has no escape for `*` or `_`."""
    parts = [_section(_bold(bulletin.heading))]
    if bulletin.lines:
        items = [_item(line) for line in bulletin.lines]
        parts.append({"type": "rich_text_list", "style": "ordered", "elements": items})
    parts.append(_section(*_plain(bulletin.more), _link(bulletin.link)))
    return {
        "text": escape_entities(defused(bulletin.heading), quote=False),  # for notifications
        "mrkdwn": False,
        "blocks": [{"type": "rich_text", "elements": parts}],
        "unfurl_links": False,
        "unfurl_media": False,
    }


def _item(line: Line) -> Json:
    link = [*_plain(" · "), _link(line.link)] if line.link else []
    return _section(_bold(line.title), *link, *_plain(line.note and f" · {defused(line.note)}"))


def _section(*elements: Json) -> Json:
    return {"type": "rich_text_section", "elements": list(elements)}


def _bold(text: str) -> Json:
    return {"type": "text", "text": defused(text), "style": {"bold": True}}


def _plain(text: str) -> list[Json]:
    return [{"type": "text", "text": text}] if text else []


def _link(link: Link) -> Json:
    return {"type": "link", "url": link.url, "text": link.label}
