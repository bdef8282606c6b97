import json
from datetime import UTC, datetime

import pytest
import time_machine

from accounts.rate_limits import HOUR, Limit
from peerrev.labs import comments, limits
from peerrev.labs.cards.league import set_in_league
from tests.peerrev.routes.test_query_counts import count_queries
from tests.support import factories
from tests.support.labs import add_member, discussed, found_lab, held_paper, suggested


class Script:
    """Someone's token, at one lab's address."""

    def __init__(self, user, lab_id=None, **token):
        self.client = factories.api_client(user, **token)
        self.root = f"/api/v1/labs/{lab_id}/" if lab_id else "/api/v1/labs/"

    def send(self, method, path="", **body):
        return self.client.generic(method.upper(), self.root + path, json.dumps(body), "application/json")

    def __call__(self, method, path="", **body):
        answer = self.send(method, path, **body)
        assert answer.status_code < 300, answer.text
        return answer.json() if answer.content else None

    def refusal(self, method, path="", **body):
        answer = self.send(method, path, **body)
        return answer.status_code, answer.json()["code"]

    def column(self, path, name):
        return [row[name] for row in self("get", path)["results"]]


@pytest.fixture
def founder(owner):
    return found_lab(owner)


@pytest.fixture
def member(founder, other):
    return add_member(founder, other)


@pytest.fixture
def chair(founder):
    return Script(founder.user, founder.lab_id)


@pytest.fixture
def colleague(member):
    return Script(member.user, member.lab_id)


def test_two_scripts_go_from_no_lab_to_an_agenda(owner, other):
    first, second, held = Script(owner), Script(other), held_paper(title="Gossip")
    lab = first("post", name="  Tuesday   club ")
    joined = second("post", "join/", invitation=f"https://papers.example.org/labs/join/{lab['invitation']}/")
    assert (joined["id"], joined["name"], joined["owner"]) == (lab["id"], "Tuesday club", False)
    assert "invitation" not in joined
    assert (first("get")["results"], second("get")["results"]) == ([lab], [joined])

    agenda = f"{lab['id']}/suggestions/"
    unheld = first("post", agenda, paper="https://arxiv.org/pdf/hep-th/9901001v2.pdf")
    assert (unheld["paper"], unheld["held"], unheld["votes"]) == ("hep-th/9901001", False, 1)
    first("post", agenda, paper=held, comment="Worth an hour.")
    again = second("post", agenda, paper=f"arXiv:{held}")
    assert (again["title"], again["votes"], again["comments"], again["suggested_by"]) == (
        "Gossip",
        2,
        1,
        "owner",
    )
    assert first.column(agenda, "paper") == [held, "hep-th/9901001"]

    vote = f"{agenda}{unheld['id']}/vote/"
    assert [second("put", vote)["votes"] for _ in range(2)] == [2, 2]
    for _ in range(2):
        second("delete", f"{agenda}{again['id']}/vote/")
    assert second.column(agenda, "votes") == [2, 1] and second.column(agenda, "voted") == [True, False]

    second("delete", f"{lab['id']}/members/OTHER/")
    assert second("get")["results"] == [] and first.column(agenda, "votes") == [1, 1]


def test_a_read_only_token_gets_no_invitation(founder):
    reader = Script(founder.user, can_trade=False)
    for shown in (reader("get")["results"][0], reader("get", f"{founder.lab_id}/")):
        assert shown["owner"] and "invitation" not in shown


def test_an_invitation_is_renewed_and_revoked(chair, founder, other):
    newcomer, renewed = Script(other), chair("post", "invitation/")["invitation"]
    assert newcomer.refusal("post", "join/", invitation=founder.lab.invitation) == (404, "not_found")
    chair("delete", "invitation/")
    assert chair("get")["invitation"] is None
    assert newcomer.refusal("post", "join/", invitation=renewed) == (404, "not_found")


@time_machine.travel(datetime(2025, 3, 28, tzinfo=UTC))
def test_a_change_keeps_what_it_leaves_out_and_is_done_whole_or_not_at_all(chair):
    chair("patch", weekday=1, time="14:00", time_zone="europe/london")
    assert chair.refusal("patch", name="Lost", time_zone="Atlantis") == (400, "invalid_meeting")
    assert chair("get")["name"] == "Tuesday club"
    lab = chair("patch", name="Renamed")
    assert (lab["name"], lab["time"], lab["next_meeting"]) == ("Renamed", "14:00:00", "2025-04-01T13:00:00Z")
    assert chair("patch", weekday=None)["next_meeting"] is None


def test_ownership_is_passed_on(chair, colleague):
    assert chair.refusal("delete", "members/owner/") == (409, "last_owner")
    assert chair("patch", "members/other/", owner=True)["owner"]
    chair("patch", "members/owner/", owner=False)
    assert chair.column("members/", "handle") == ["other", "owner"]
    colleague("delete")
    assert chair.refusal("get") == (404, "not_found")


def test_a_meeting_is_ordered_presented_and_archived(chair, colleague, founder):
    first, second = (suggested(founder).pk for _ in range(2))
    chair("put", "order/", suggestions=[second])
    assert colleague.column("suggestions/", "id") == [second, first]
    assert colleague("put", f"suggestions/{first}/presenter/")["presenter"] == "other"
    assert (
        colleague("put", f"suggestions/{first}/discussed/", on="2025-03-04")["discussed_on"] == "2025-03-04"
    )
    assert chair.column("suggestions/?state=Discussed", "id") == [first]
    assert chair.refusal("put", f"suggestions/{first}/vote/") == (409, "already_discussed")
    chair("delete", f"suggestions/{first}/discussed/")
    chair("delete", f"suggestions/{first}/presenter/")
    chair("delete", f"suggestions/{second}/")
    assert chair.column("suggestions/", "presenter") == [None]


def test_comments_are_written_once_typeset_and_deleted(chair, colleague, founder):
    address = f"suggestions/{suggested(founder, comment='First.').pk}/comments/"
    written, again = (colleague("post", address, text="Is <b>$x^2$</b> right?") for _ in range(2))
    assert written == again and "<math" in written["html"] and "<b>" not in written["html"]
    assert chair.column(address, "author") == ["other", "owner"]
    colleague("delete", f"comments/{written['id']}/")
    assert chair.column(address, "text") == ["First."]


def test_the_archive_is_searched_and_cited(colleague, founder):
    gossip = discussed(founder, title="Gossip protocols", comment="Neat proof.")
    discussed(founder, title="Sheaves")
    suggested(founder, title="More gossip")
    assert colleague.column("archive/", "title") == ["Sheaves", "Gossip protocols"]
    assert (
        colleague.column("archive/?q=gossip", "id")
        == colleague.column("archive/?q=neat", "id")
        == [gossip.pk]
    )
    bibtex = colleague("get", "archive/bibtex/?q=gossip")["bibtex"]
    assert bibtex.count("@") == 1 and gossip.arxiv_id in bibtex and "Neat" not in bibtex


def test_picks_follow_the_suggestions(chair, founder):
    assert chair("get", "picks/")["results"] == []
    text = "Gossip protocols spread rumours through replicated peers despite byzantine faults."
    suggested(founder, title="Gossip protocols", abstract=text)
    alike = factories.publish(factories.TUESDAY, [f"{text} We tighten the bound."], of=40, settle=False)[0]
    best = chair("get", "picks/?limit=1")["results"]
    assert [(pick["paper"]["id"], pick["like_title"]) for pick in best] == [
        (alike.id.text, "Gossip protocols")
    ]


def test_the_league_has_only_those_who_chose_it(agent, chair, colleague, owner, other):
    for user in (owner, other):
        factories.buy(user, agent, 5)
    factories.publish(factories.TUESDAY, ["An agent."], of=2)
    assert chair("get", "league/")["results"] == []
    assert colleague("patch", "me/", mail=True) == {"league": False, "mail": True}
    assert colleague("patch", "me/", league=True) == {"league": True, "mail": True}
    (row,) = chair("get", "league/?period=Season")["results"]
    assert (row["rank"], row["player"], row["calls_right"]) == (1, "other", 0) and float(row["percent"]) > 0


def test_an_owner_shares_an_address_and_each_member_gets_her_own(chair, colleague, client):
    assert colleague.refusal("put", "addresses/calendar/") == (403, "owners_only")
    assert chair.refusal("put", "addresses/diary/") == (404, "not_found")
    urls = [script("put", "addresses/BibTeX/")["url"] for script in (chair, chair, colleague)]
    assert urls[0] == urls[1] != urls[2] and client.get(urls[2]).status_code == 200
    chair("delete", "addresses/bibtex/")
    assert client.get(urls[2]).status_code == 404


def test_next_leads_through_the_whole_agenda(chair, founder):
    expected, seen = [suggested(founder, f"2501.0000{number}").pk for number in range(1, 5)], []
    address = f"{chair.root}suggestions/?limit=2"
    while address:
        page = chair.client.get(address).json()
        seen.append([row["id"] for row in page["results"]])
        address = page["next"]
    assert seen == [expected[:2], expected[2:]]


def test_bad_input_is_refused_with_its_cause(chair, founder):
    one, vast = f"suggestions/{suggested(founder).pk}/", 10**30
    for method, path, body, status, cause in [
        ("post", "suggestions/", {"paper": "my paper"}, 400, "arXiv"),
        ("post", "suggestions/", {"paper": "2501.00001", "coment": "x"}, 400, "no such field"),
        ("post", f"{one}comments/", {"text": "x" * 4001}, 400, "4,000"),
        ("post", f"{one}comments/", {"text": "\ud800"}, 400, "Surrogate"),
        ("put", f"{one}discussed/", {"on": "2999-01-01"}, 400, "today"),
        ("put", f"{one}presenter/", {"handle": "nobody"}, 404, "Nobody"),
        ("put", "order/", {"suggestions": [vast]}, 404, "not on the agenda"),
        ("patch", "", {"weekday": 7, "time": "10:00"}, 400, "weekday"),
        ("patch", "", {"weekday": 1}, 400, "time"),
        ("patch", "", {"name": "x" * 81}, 400, "80"),
        ("delete", "members/%00/", {}, 404, "Nobody"),
        ("put", f"suggestions/{vast}/vote/", {}, 404, "suggestion"),
        ("delete", f"comments/{vast}/", {}, 404, "comment"),
    ]:
        answer = chair.send(method, path, **body)
        assert answer.status_code == status and cause in answer.json()["detail"], (path, answer.text)
    assert Script(founder.user, vast).refusal("get") == (404, "not_found")
    assert chair("get", f"suggestions/?cursor={2**62}")["results"] == []


@time_machine.travel(datetime(2025, 3, 4, 12, 30, tzinfo=UTC), tick=False)
def test_a_rate_limit_says_how_long_to_wait(chair, founder, monkeypatch):
    monkeypatch.setattr(limits, "COMMENTING", Limit("comments", 1, HOUR))
    answer = chair.send("post", f"suggestions/{suggested(founder, comment='One.').pk}/comments/", text="Two.")
    assert (answer.status_code, answer.json()["code"], answer["Retry-After"]) == (429, "throttled", "1800")


def test_more_rows_take_no_more_queries(chair, founder):
    talk = suggested(founder)
    lists = [
        "archive/",
        "league/",
        "members/",
        "suggestions/",
        "suggestions/?state=discussed",
        f"suggestions/{talk.pk}/comments/",
    ]

    def queries_with(*handles):
        for handle in handles:
            member = add_member(founder, handle)
            suggested(member, voters=[founder])
            discussed(founder, voters=[member])
            comments.add_comment(member=member, suggestion_id=talk.pk, text="Yes.")
            set_in_league(member=member, is_in=True)
            found_lab(founder.user)
        chair("get")  # a token's first use of the day is recorded
        addresses = ["/api/v1/labs/", *(chair.root + path for path in lists)]
        return [count_queries(lambda address=address: chair.client.get(address)) for address in addresses]

    assert queries_with("ann") == queries_with("bob", "cy")
