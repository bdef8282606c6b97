"""A form acts on what its page showed, and loses nothing that was typed."""

import pytest
from lxml import html

from papers.reading import watches
from papers.reading.mutes import split_mutes
from peerrev.feeds.keys import feed_key_of
from tests.support.reading_pages import set_filters, watch


class Form:
    """The page's main form, which can be sent again as an old tab would."""

    def __init__(self, client, url, response=None):
        self.client, self.url = client, url
        self.tree = html.fromstring((response or client.get(url)).text)
        [self.form] = self.tree.xpath("//main//form[@method='post']")

    def press(self, label, **typed):
        [button] = self.form.xpath(".//button[@aria-label=$it or normalize-space()=$it]", it=label)
        values = [(name, value) for name, value in self.form.form_values() if name not in typed]
        sent = {name: [value for key, value in values if key == name] for name, _ in values} | typed
        if button.get("name"):
            sent[button.get("name")] = button.get("value")
        return self.client.post(self.url, sent, follow=True)


def watched(user):
    return [each.value for each in watches.watches_of(user)]


def test_an_old_tab_changes_only_the_filters_that_were_edited_in_it(owner, owner_client):
    set_filters(owner, "kept", "dropped", "gone")
    old = Form(owner_client, "/reading/")
    set_filters(owner, "kept", "dropped", "unseen", replacements=True)
    old.press("Save filters", mutes="kept\r\ngone\r\nadded")
    filters = watches.filters_of(owner)
    assert (filters.mutes, filters.replacements) == (["kept", "added", "unseen"], True)


@pytest.mark.parametrize("button", ["Watch this search", "Watch this author", "Unwatch Operating Systems"])
def test_typed_mutes_outlive_every_other_button(owner, owner_client, button):
    watch(owner, "cs.OS")
    answer = Form(owner_client, "/reading/").press(button, mutes="blockchain", query="zebra")
    assert "not saved yet" in answer.text
    after = Form(owner_client, "/reading/", answer)
    assert bool(after.form.fields["query"]) != ("zebra" in watched(owner))
    after.press("Save filters")
    assert watches.filters_of(owner).mutes == ["blockchain"]


def test_enter_watches_what_was_typed_and_moves_nothing(owner, owner_client):
    watch(owner, "cs.OS+cs.DC")
    settings = Form(owner_client, "/reading/")
    assert settings.form.find(".//button").get("value") == "enter"
    settings.press("", query="zebra")
    assert watched(owner) == ["cs.OS", "cs.DC", "zebra"]


def test_moving_up_twice_from_one_page_moves_once(owner, owner_client):
    watch(owner, "cs.AI+cs.OS+cs.DC")
    settings = Form(owner_client, "/reading/")
    for _ in range(2):
        settings.press("Move up Distributed Computing")
    assert watched(owner) == ["cs.AI", "cs.DC", "cs.OS"]


def test_an_old_category_picker_changes_only_the_boxes_that_were_changed(owner, owner_client):
    watch(owner, "cs.AI+cs.OS+cs.DC")
    old = Form(owner_client, "/reading/categories/")
    owner_client.post("/watch/cs.AI/", {"stop": "1"})
    watch(owner, "math.AG")
    old.press("Show my papers", subject=["cs.AI", "cs.DC", "hep-th"])
    assert watched(owner) == ["cs.DC", "math.AG", "hep-th"]


def test_an_old_tab_does_not_replace_a_feed_address_that_it_never_showed(owner, owner_client):
    old = Form(owner_client, "/feeds/")
    old.press("Make a secret address")
    secret = feed_key_of(owner)
    assert secret in old.press("Make a secret address").text
    assert feed_key_of(owner) == secret


@pytest.mark.parametrize(
    ("typed", "terms"),
    [
        ("author:Wang, J.", ["author:Wang, J."]),
        ("llm, author:Wang, Jun, diffusion", ["llm", "author:Wang, Jun", "diffusion"]),
        ("au:van der Berg, Piet, Jr.; llm", ["au:van der Berg, Piet, Jr.", "llm"]),
        ("author:Wang, author:Li", ["author:Wang", "author:Li"]),
        ('author:"Jun Wang", llm', ['author:"Jun Wang"', "llm"]),
        ("author:“Wang, Jun”, llm", ["author:“Wang, Jun”", "llm"]),
        ("Wang, J.-P.", ["Wang, J.-P."]),
        ("cat:cs.CV,cs.RO, robot", ["cat:cs.CV,cs.RO", "robot"]),
        ("1,000 qubits, ,\r\n,llm", ["1,000 qubits", "llm"]),
    ],
)
def test_a_comma_inside_a_term_does_not_split_it(typed, terms):
    assert split_mutes(typed) == terms


def test_a_stored_mute_with_a_comma_stays_whole(owner, owner_client):
    set_filters(owner, "cheap, fast")
    Form(owner_client, "/reading/").press("Save filters", mutes="cheap, fast\r\nllm")
    assert watches.filters_of(owner).mutes == ["cheap, fast", "llm"]
