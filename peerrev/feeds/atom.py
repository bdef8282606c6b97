"""Papers as Atom."""

import html
import re
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from django.conf import settings
from django.contrib.syndication.views import Feed
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.feedgenerator import Atom1Feed

from papers.display.bylines import NAMES_SHOWN, byline
from papers.schedule import announced_at
from peerrev.feeds.items import Item

_NOT_ALLOWED_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_AUTHORS_NAMED = 40
MOST_IN_FULL = 1000  # papers; more than two days of the busiest category
OPENING = 200  # characters


@dataclass(frozen=True)
class Channel:
    title: str
    page: str  # the path of the page that shows the same papers
    address: str  # the feed's own path
    items: list[Item]


def as_atom(channel: Channel, request: HttpRequest, *, is_full: bool = False) -> bytes:
    feed = _PaperFeed() if is_full or len(channel.items) <= MOST_IN_FULL else _BriefFeed()
    return feed.get_feed(channel, request).writeString("utf-8").encode()


def _xml_text(text: str) -> str:
    return _NOT_ALLOWED_IN_XML.sub("", text)


class _Atom(Atom1Feed):
    def latest_post_date(self) -> datetime:
        # Django dates an empty feed now, which would change its ETag at every request.
        return super().latest_post_date() if self.items else datetime.fromtimestamp(0, UTC)

    def add_item_elements(self, handler: Any, item: dict[str, Any]) -> None:
        super().add_item_elements(handler, item)
        for name in item["authors"]:  # Django writes one at most
            handler.startElement("author", {})
            handler.addQuickElement("name", _xml_text(name))
            handler.endElement("author")


class _PaperFeed(Feed[Item, Channel]):
    feed_type = _Atom
    author_name = "Peer Revenue"
    language = "en"

    def title(self, channel: Channel) -> str:
        return _xml_text(f"{channel.title} · Peer Revenue")

    def subtitle(self) -> str:
        if settings.SAMPLE:
            return "The sample edition: these papers and their authors are invented."
        return "Thank you to arXiv for use of its open access interoperability."

    def link(self, channel: Channel) -> str:
        return channel.page

    def feed_url(self, channel: Channel) -> str:
        return channel.address

    def items(self, channel: Channel) -> list[Item]:
        return channel.items

    def item_title(self, item: Item) -> str:
        """Plain text, as Atom's titles are unless marked otherwise. Django's own would be escaped twice."""
        marks = "[Invented] " * settings.SAMPLE + "[Withdrawn] " * item.paper.is_withdrawn
        marks += "[Pick] " * bool(item.reason)
        return _xml_text(marks + item.paper.title_text)

    def item_link(self, item: Item) -> str:
        return item.paper.get_absolute_url()

    def item_guid(self, item: Item) -> str:
        """The same in every feed, for every version, and wherever the site moves."""
        return ("urn:peerrev:sample:" if settings.SAMPLE else "oai:arXiv.org:") + item.paper.arxiv_id

    def item_description(self, item: Item) -> str:
        context = {"paper": item.paper, "byline": byline(item.paper.authors), "reason": item.reason}
        return _xml_text(render_to_string("papers/_feed_entry.html", context).strip())

    def item_pubdate(self, item: Item) -> datetime:
        return announced_at(item.day)

    def item_updateddate(self, item: Item) -> datetime:
        submitted = (datetime.fromisoformat(version["submitted"]) for version in item.paper.versions)
        return max([announced_at(item.day), *submitted])

    def item_categories(self, item: Item) -> list[str]:
        return list(item.paper.categories)

    def item_extra_kwargs(self, item: Item) -> dict[str, Any]:
        return {"authors": item.paper.authors[:_AUTHORS_NAMED]}


class _BriefFeed(_PaperFeed):
    """Every paper still, with its first authors and the start of its abstract."""

    def subtitle(self) -> str:
        return f"Abstracts are cut short, unless the address asks for entries=full. {super().subtitle()}"

    def item_description(self, item: Item) -> str:
        text = item.paper.abstract_text
        opening = text if len(text) <= OPENING else f"{text[:OPENING].rsplit(' ', 1)[0]} …"
        return _xml_text(html.escape(opening, quote=False))

    def item_extra_kwargs(self, item: Item) -> dict[str, Any]:
        return {"authors": item.paper.authors[:NAMES_SHOWN]}
