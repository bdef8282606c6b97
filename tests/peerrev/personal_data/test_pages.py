"""The pages about a reader's data name what there is."""

from lxml import html

from peerrev.personal_data.inventory import STORES

# By the first word of a section of the export, where the page has another for it.
CALLED = {
    "marked": "what you have read",
    "moderation": "moderators",
    "transfers": "statement",
    "worth": "holdings",
    **dict.fromkeys(["email", "two", "api", "mail", "groups", "player"], "account"),
    **dict.fromkeys(["reading", "private", "digest"], "settings"),
}


def text_of(client, path):
    return " ".join(html.fromstring(client.get(path).content).find(".//main").text_content().split())


def test_the_export_page_names_every_section_of_the_file(owner_client):
    page = text_of(owner_client, "/accounts/export/")
    kinds = {store.section.partition("_")[0] for store in STORES if store.section}
    named = {CALLED.get(kind, kind) for kind in kinds} | {"entries", "imports", "tags"}
    assert [name for name in named if name not in page] == []


def test_the_pages_on_deletion_and_privacy_name_ratings_interests_and_calls(owner_client):
    for path in "/accounts/delete/", "/portfolio/privacy/":
        page = text_of(owner_client, path)
        assert [name for name in ("library", "ratings", "interests", "calls") if name not in page] == []
