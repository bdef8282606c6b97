"""A heading and a numbered list, for chat or the clipboard, in which people's text stays text."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

# What begins a mention, a channel, an emoji or a bare link. No service has an escape for all of these.
_TRIGGER = re.compile(r"[@#~](?=\S)|<(?=[!@#])|:(?=[^\s0-9])|:(?=[0-9]+:)|(?<=\w)\.(?=[^\W\d]{2})")
_MARKUP = re.compile(r"[\\`*_~|\[\]<>#$&]")
_ZERO_WIDTH_SPACE = "\u200b"


@dataclass(frozen=True)
class Link:
    label: str
    url: str


@dataclass(frozen=True)
class Line:
    title: str
    note: str = ""
    link: Link | None = None


@dataclass(frozen=True)
class Bulletin:
    heading: str
    lines: list[Line]
    link: Link
    left_out: int = 0

    def cut_to(self, count: int) -> "Bulletin":
        return replace(self, lines=self.lines[:count], left_out=self.left_out + len(self.lines[count:]))

    @property
    def more(self) -> str:
        return f"And {self.left_out} more. " if self.left_out else ""


def defused(text: str) -> str:
    """One line that reads the same, but pings nobody and links nowhere."""
    return _TRIGGER.sub(rf"\g<0>{_ZERO_WIDTH_SPACE}", " ".join(text.split()))


def escape_with_backslashes(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", defused(text))


def escape(text: str) -> str:
    """Mattermost rewrites `<a|b>` as a link before it reads any backslash."""
    return escape_with_backslashes(text).replace(r"\<", "&lt;")


def as_markdown(bulletin: Bulletin, escape: Callable[[str], str] = escape) -> str:
    def link(to: Link | None) -> str:
        return f"[{to.label}]({to.url})" if to else ""

    items = "\n".join(
        f"{number}. "
        + " · ".join(filter(None, [f"**{escape(line.title)}**", link(line.link), escape(line.note)]))
        for number, line in enumerate(bulletin.lines, 1)
    )
    parts = [f"**{escape(bulletin.heading)}**", items, bulletin.more + link(bulletin.link)]
    return "\n\n".join(filter(None, parts))
