"""Papers as Atom."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from django.conf import settings
from django.contrib.syndication.views import Feed
from django.http import HttpRequest
from django.utils.feedgenerator import Atom1Feed
from django.utils.html import format_html
from django.utils.safestring import mark_safe

from papers.display.bylines import byline
from papers.schedule import announced_at
from peerrev.feeds.items import Item

_NOT_ALLOWED_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_AUTHORS_NAMED = 40


@dataclass(frozen=True)
class Channel:
    title: str
    page: str  # the path of the page that shows the same papers
    address: str  # the feed's own path
    items: list[Item]


def as_atom(channel: Channel, request: HttpRequest) -> bytes:
    return _PaperFeed().get_feed(channel, request).writeString("utf-8").encode()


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
        return _xml_text(marks + item.paper.title_text)

    def item_link(self, item: Item) -> str:
        return item.paper.get_absolute_url()

    def item_guid(self, item: Item) -> str:
        """The same in every feed, for every version, and wherever the site moves."""
        return ("urn:peerrev:sample:" if settings.SAMPLE else "oai:arXiv.org:") + item.paper.arxiv_id

    def item_description(self, item: Item) -> str:
        paper = item.paper
        parts = ["<p><strong>This paper has been withdrawn.</strong></p>"] if paper.is_withdrawn else []
        parts.append(
            format_html("<p><em>{}</em></p><p>{}</p>", byline(paper.authors), mark_safe(paper.abstract_html))
        )
        if paper.arxiv_url:
            links = '<p><a href="{}">arXiv:{}</a> · <a href="{}">PDF</a></p>'
            parts.append(format_html(links, paper.arxiv_url, paper.arxiv_id, paper.pdf_url))
        else:
            parts.append("<p>An invented paper of the sample edition.</p>")
        return _xml_text("".join(parts))

    def item_pubdate(self, item: Item) -> datetime:
        return announced_at(item.day)

    def item_updateddate(self, item: Item) -> datetime:
        submitted = (datetime.fromisoformat(version["submitted"]) for version in item.paper.versions)
        return max([announced_at(item.day), *submitted])

    def item_categories(self, item: Item) -> list[str]:
        return list(item.paper.categories)

    def item_extra_kwargs(self, item: Item) -> dict[str, Any]:
        return {"authors": item.paper.authors[:_AUTHORS_NAMED]}
