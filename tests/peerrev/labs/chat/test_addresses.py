"""The default hosts are named only here, in tests of functions that send nothing."""

from contextlib import suppress

import httpx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from peerrev.labs.chat.addresses import BadAddress, read_address, seal, unseal
from peerrev.labs.chat.hosts import DEFAULT, only_loopback, parse_hosts

HOSTS = parse_hosts(f"{DEFAULT}, chat.example.org:8443")
SLACK = "https://hooks.slack.com/services/T0/B0/s3cret"
DISCORD = "https://discord.com/api/webhooks/12/s3cret-_"


@pytest.mark.parametrize(
    ("typed", "service", "url"),
    [
        (SLACK, "slack", SLACK),
        (" <HTTPS://Hooks.Slack.com:443/services/T0/B0/s3cret/>\n", "slack", SLACK),
        (SLACK.removeprefix("https://"), "slack", SLACK),
        (f"{DISCORD}?wait=false", "discord", f"{DISCORD}?wait=true"),
        (f"{DISCORD}?thread_id=7", "discord", f"{DISCORD}?wait=true&thread_id=7"),
        ("chat.example.org:8443/mm/hooks/k", "mattermost", "https://chat.example.org:8443/mm/hooks/k"),
    ],
)
def test_an_address_is_read_as_people_paste_it(typed, service, url):
    address = read_address(typed, HOSTS)
    assert (address.service, address.url) == (service, url)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("https://hooks.slack.com.example.org/hooks/s3cret", "does not post to"),
        ("https://sub.discord.com/hooks/s3cret", "does not post to"),
        ("https://chat.example.org/hooks/s3cret", "does not post to"),
        ("http://127.0.0.1:9/hooks/s3cret", "does not post to"),
        ("https://hooks.slack.com@example.org/hooks/s3cret", "not a webhook"),
        ("https://example.org\\@hooks.slack.com/hooks/s3cret", "not a webhook"),
        ("https://discord.com/hooks/../s3cret", "not a webhook"),
        ("https://hoo\u212as.slack.com/hooks/s3cret", "not a webhook"),
        ("s3cret", "not a webhook"),
        (SLACK + "x" * 500, "not a webhook"),
        (SLACK.replace("https", "http"), "must begin with https"),
        ("https://discord.com/channels/1/s3cret", "incoming webhook"),
    ],
)
def test_any_other_is_refused_without_being_quoted(typed, reason):
    with pytest.raises(BadAddress, match=reason) as refusal:
        read_address(typed, HOSTS)
    assert "s3cret" not in str(refusal.value)


@given(st.integers(0, len(SLACK)), st.text("@:/\\#?.%[] \t\n\0。a1", max_size=4))
def test_whatever_is_taken_leads_to_a_listed_host(place, insertion):
    with suppress(BadAddress):
        url = httpx.URL(read_address(SLACK[:place] + insertion + SLACK[place:], HOSTS).url)
        assert (url.scheme, url.host, url.port) == ("https", "hooks.slack.com", None)


def test_a_sealed_address_opens_only_under_the_same_key_and_while_its_host_is_listed(settings):
    address = read_address(DISCORD, HOSTS)
    sealed = seal(address)
    assert "s3cret" not in sealed + repr(address)
    assert unseal(sealed, HOSTS) == address
    with pytest.raises(BadAddress, match="does not post to"):
        unseal(sealed, [])
    settings.SECRET_KEY = "another"
    with pytest.raises(BadAddress, match="pasted again"):
        unseal(sealed, HOSTS)


def test_the_list_is_read_as_an_operator_types_it():
    assert parse_hosts("https://Chat.Example.org/, a.example:443 b.example:8065") == [
        "chat.example.org",
        "a.example",
        "b.example:8065",
    ]
    assert parse_hosts("None") == []
    for wrong in ("*.example.org", "example.org/hooks", "http://example.org"):
        with pytest.raises(ValueError):
            parse_hosts(wrong)


def test_only_loopback_is_left_to_a_site_that_is_offline():
    hosts = parse_hosts(f"{DEFAULT} 127.0.0.1:8065 localhost.example.org [::1]:9")
    assert only_loopback(hosts) == ["127.0.0.1:8065", "[::1]:9"]
