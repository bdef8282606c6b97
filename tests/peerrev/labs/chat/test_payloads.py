import json
import re

import pytest

from peerrev.labs.chat.models import Service
from peerrev.labs.chat.payloads import payload_for
from peerrev.labs.sharing.bulletins import Bulletin, Line, Link

LOUD = "@channel <!here> @everyone <@U1> <@&2> <#3> *b* <a|b> [x](https://bad.example) www.bad.example"
LINK = Link("2601.00001", "http://127.0.0.1:8000/paper/2601.00001/")


def bulletin(title, count=1):
    return Bulletin(title[:120], [Line(title, f"2 votes, {title[:30]}", LINK)] * count, LINK)


@pytest.mark.parametrize("service", Service)
def test_no_service_is_sent_a_mention_or_a_link_of_anyones(service):
    sent = json.dumps(payload_for(service, bulletin(LOUD)), ensure_ascii=False)
    assert "everyone" in sent
    assert not re.search(r"@\\?[\w&]|<\\?[!@#]|https:/|www\.\w|bad\.example", sent)


def test_slack_gets_text_that_it_will_not_read_as_markup():
    payload = payload_for(Service.SLACK, bulletin("a<b & *c*", count=12))
    assert payload["text"] == "a&lt;b &amp; *c*"
    assert not (payload["mrkdwn"] or payload["unfurl_links"] or payload["unfurl_media"])
    _, papers, foot = payload["blocks"][0]["elements"]
    assert len(papers["elements"]) == 10
    assert papers["elements"][0]["elements"][:3] == [
        {"type": "text", "text": "a<b & *c*", "style": {"bold": True}},
        {"type": "text", "text": " · "},
        {"type": "link", "url": LINK.url, "text": LINK.label},
    ]
    assert foot["elements"][0]["text"] == "And 2 more. "


def test_mattermost_is_sent_nothing_that_it_would_take_for_a_link_of_slacks():
    assert "<" not in payload_for(Service.MATTERMOST, bulletin("<ψ|φ>"))["text"]


def test_discord_is_told_to_ping_nobody_and_to_unfurl_nothing():
    payload = payload_for(Service.DISCORD, bulletin("a<b"))
    assert (payload["allowed_mentions"], payload["flags"]) == ({"parse": []}, 4)
    assert payload["content"].startswith(r"**a\<b**")


@pytest.mark.parametrize("title", ["long " * 400, "*" * 400, "𝔽" * 400, "@#" * 200], ids=range(4))
def test_a_long_list_loses_whole_lines_and_counts_them(title):
    content = payload_for(Service.DISCORD, bulletin(title, count=30))["content"]
    shown = len(re.findall(r"^\d+\. ", content, re.MULTILINE))
    assert shown and len(content.encode("utf-16-le")) // 2 <= 2_000
    assert content.endswith(f"And {30 - shown} more. [{LINK.label}]({LINK.url})")
