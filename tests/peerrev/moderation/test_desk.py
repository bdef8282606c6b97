"""Who can see the desk, and what it cannot do."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from lxml import html

from accounts.models import User
from market.models import Holding, Player, Trade, Transfer, Word
from papers.arxiv.models import FailedFetch
from papers.models import Paper
from peerrev.moderation.actions import papers, people
from peerrev.moderation.admin import desk as site
from peerrev.moderation.admin import pages
from peerrev.moderation.admin.links import desk_url
from peerrev.moderation.reports.filing import file_report
from tests.support import factories
from tests.support.calls import add_history, call
from tests.support.desk import act, logged, proposal_by, signed_in, text_of

LISTS = [f"/admin/{model._meta.app_label}/{model._meta.model_name}/" for model in site._registry]
HOSTILE = "<script>alert(1)</script>"


@pytest.fixture
def addresses(agent, moderator, owner, other):
    """Every page of the desk, on a site with something in every list."""
    factories.buy(owner, agent, 5)
    proposal_by(owner)
    add_history()
    call(owner)
    for target, ground in [(owner, "handle"), (agent, "rigged"), (Paper.objects.first(), "garbled")]:
        file_report(reporter=other, target=target, ground=ground, text=HOSTILE)
    people.exclude_from_rankings(moderator=moderator, user=owner, reason=HOSTILE)
    FailedFetch.objects.create(url=HOSTILE, reason=HOSTILE)
    found = ["/admin/", "/admin/paired-trades/", "/admin/close-market/", "/admin/lift-close/", *LISTS]
    for model, admin in site._registry.items():
        if admin.has_row_pages:
            row = desk_url(owner if model is User else model.objects.order_by("pk").first())
            found += [row, *(f"{row}{action.slug}/" for action in admin.row_actions)]
    return [*found, "/admin/retry-fetching/", "/admin/list-opening-words/"]


def test_every_page_opens_for_a_moderator_with_no_address_and_nothing_inline(addresses, desk):
    for address in addresses:
        page = desk.get(address)
        assert page.status_code == 200, address
        assert HOSTILE not in page.text and "@example.org" not in page.text, address
        assert not html.fromstring(page.text).xpath("//*[@style] | //style | //script[not(@src)]"), address
    assert len(logged()) == 1


def test_no_page_opens_for_anyone_else(addresses, client, owner_client, other):
    User.objects.filter(pk=other.pk).update(is_staff=True)  # but not in the group
    for stranger in (client, owner_client, signed_in(other)):
        for address in addresses:
            for response in (stranger.get(address), stranger.post(address, {"reason": "Mine."})):
                assert response.url.startswith("/admin/login/"), address
    assert client.get("/admin/", follow=True).redirect_chain[-1][0] == "/accounts/login/?next=/admin/"
    assert owner_client.get("/admin/", follow=True).status_code == 403
    assert len(logged()) == 1


def test_not_even_an_admin_can_edit_or_delete_a_row(addresses, chief):
    def books():
        return [
            list(model.objects.order_by("pk").values()) for model in (Player, Holding, Word, Trade, Transfer)
        ]

    admin, before = signed_in(chief), books()
    unlisted = ["market/player", "market/holding", "auth/group", "account/emailaddress", "mfa/authenticator"]
    for address in [*LISTS, *(f"/admin/{name}/" for name in unlisted)]:
        for ending in ("", "add/", "1/", "1/change/", "1/delete/"):
            sent = {"action": "delete_selected", "_selected_action": 1, "post": "yes", "cash": 1, "price": 1}
            assert admin.post(address + ending, sent).status_code in (404, 405), address + ending
    assert [admin.get(f"/admin/{name}/").status_code for name in [*unlisted, "r/1/1"]] == [404] * 6
    assert books() == before


def test_only_an_admin_sees_or_searches_by_email(chief, desk, owner):
    search = "/admin/accounts/user/?q=owner@example.org"
    assert desk_url(owner) not in desk.get(search).text
    assert desk_url(owner) in desk.get("/admin/accounts/user/?email__startswith=z").text  # no such filter
    assert desk_url(owner) in signed_in(chief).get(search).text
    assert owner.email in signed_in(chief).get(desk_url(owner)).text


def test_papers_are_found_by_the_search_index_even_when_hidden(agent, desk):
    paper = Paper.objects.get(abstract="Agents on tori.")
    act(desk, paper, "hide")
    for query in ("q=tori", f"q=arXiv:{paper.arxiv_id}v2", "show=hidden"):
        found = re.findall(r"/admin/papers/paper/\d+/", desk.get(f"/admin/papers/paper/?{query}").text)
        assert found == [desk_url(paper)]


def test_a_list_goes_through_every_row_once(agent, desk, monkeypatch):
    monkeypatch.setattr(pages, "PAGE_SIZE", 3)
    seen, onward = [], [""]
    while onward:
        page = html.fromstring(desk.get(f"/admin/papers/paper/{onward[0]}").text)
        seen += page.xpath("//*[@class='name']/a/@href")
        onward = page.xpath("//a[@rel='next']/@href")
    assert seen == [desk_url(paper) for paper in Paper.objects.order_by("-id")]


def test_no_parameter_breaks_a_page(addresses, desk):
    for address in LISTS:
        for value in ("\x00", "9" * 30, '"(²'):
            for sent in ({"q": value}, {"before": value}, {"player": value, "word": value}):
                assert desk.get(address, sent).status_code in (200, 404)
        for key in ("9" * 30, "0001-01-01", "9999-12-31"):
            assert desk.get(f"{address}{key}/").status_code in (200, 404)
            assert desk.post(f"{address}{key}/void/", {"reason": "Why."}).status_code in (200, 404)
    assert "plain text" in text_of(desk.get("/admin/market/word/", {"q": "\x00"}))
    assert desk.post("/admin/close-market/?next=//127.0.0.1:9/admin/", {"reason": "Why."}).url == "/admin/"


def test_queries_do_not_grow_with_rows(addresses, desk, moderator, agent):
    def counts():
        found = {}
        for address in ["/admin/", *LISTS, desk_url(agent), f"{desk_url(agent)}delist/"]:
            desk.get(address)
            with CaptureQueriesContext(connection) as queries:
                desk.get(address)
            found[address] = len(queries)
        return found

    def grow(number):
        user, paper = factories.user(f"player{number}"), Paper.objects.visible().last()
        factories.buy(user, agent, 1)
        file_report(reporter=user, target=agent, ground="rigged")
        file_report(reporter=user, target=paper, ground="garbled")
        papers.hide(moderator=moderator, paper=paper, reason="Garbled.")

    grow(0)
    before = counts()
    for number in (1, 2, 3):
        grow(number)
    assert counts() == before
