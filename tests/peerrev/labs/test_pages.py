from datetime import date, time

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from accounts import rate_limits
from peerrev.labs import agenda, chairing, comments, invitations, members
from peerrev.labs.models import Comment, Lab, Suggestion
from peerrev.labs.views import lists
from tests.support.labs import add_member, client_of, discussed, found_lab, held_paper, person, suggested

pytestmark = pytest.mark.django_db
HTMX = {"HX-Request": "true"}


@pytest.fixture
def owner():
    return found_lab()


@pytest.fixture
def mia(owner):
    return add_member(owner, "mia")


def at(name, member, *parts):
    return reverse(name, args=[member.lab_id, *parts])


def text(response):
    return " ".join(response.text.split())


@pytest.mark.parametrize(
    ("sent", "kept"), [("Asia/Tokyo", "Asia/Tokyo"), ("Etc/Unknown", "UTC"), ("", "UTC")]
)
def test_a_new_lab_has_the_browsers_time_zone_and_shows_its_link(client, sent, kept):
    client.force_login(person("olive"))
    page = client.post("/labs/", {"name": "  Our\t<club> ", "time_zone": sent}, follow=True)
    lab = Lab.objects.get()
    assert (lab.name, lab.time_zone) == ("Our <club>", kept)
    assert invitations.invitation_link(lab) in page.text
    assert "<club>" not in page.text


def test_a_refused_suggestion_keeps_what_was_typed(mia):
    page = client_of(mia).post(at("lab", mia), {"paper": "2503.1234", "comment": "My reason"})
    assert page.status_code == 400
    assert all(part in page.text for part in ("lacks a digit", 'value="2503.1234"', 'value="My reason"'))


def test_suggesting_leads_to_the_page_that_the_paper_is_on(owner, mia, monkeypatch):
    monkeypatch.setattr(lists, "PER_PAGE", 1)
    suggested(owner)
    sent = {"paper": held_paper(title="The second"), "comment": "See $x^2$"}
    page = client_of(mia).post(at("lab", mia), sent, follow=True)
    assert page.redirect_chain[0][0].endswith(f"?page=2#suggestion-{Suggestion.objects.last().pk}")
    assert "The second" in page.text
    assert "<msup>" in page.text


def test_a_button_answers_with_its_row_and_is_safe_to_repeat(owner, mia):
    item, client = suggested(owner), client_of(mia)
    for _ in range(2):
        row = client.post(at("lab-act", mia, item.pk), {"do": "vote"}, headers=HTMX)
        assert "<b>2</b> Voted" in text(row)


def test_without_scripts_a_button_leads_to_where_the_paper_has_gone(owner, mia, monkeypatch):
    monkeypatch.setattr(lists, "PER_PAGE", 1)
    _, item = suggested(owner), suggested(owner)
    address, sent = at("lab-act", mia, item.pk), {"next": at("lab", mia) + "?page=2"}
    assert client_of(mia).post(address, sent | {"do": "vote"}).url == f"{at('lab', mia)}#suggestion-{item.pk}"
    assert client_of(owner).post(address, sent | {"do": "discussed"}).url == item.get_absolute_url()


def test_a_button_of_an_old_page_says_what_has_changed(owner, mia):
    item, client = discussed(owner, on=date(2025, 3, 4)), client_of(mia)
    assert client.post(at("lab-act", mia, item.pk), {"do": "vote"}, headers=HTMX)["HX-Refresh"] == "true"
    assert "discussed this paper on 4 March 2025" in client.get(at("lab", mia)).text


@pytest.mark.parametrize("sent", [{}, {"do": "explode"}, {"above": "²"}, {"below": "9" * 5000}])
def test_a_malformed_button_is_a_bad_request(owner, sent):
    assert client_of(owner).post(at("lab-act", owner, suggested(owner).pk), sent).status_code == 400


def test_up_passes_the_paper_that_the_page_showed_above_it(owner):
    a, b, c, d = (suggested(owner) for _ in range(4))
    client = client_of(owner)
    [*_, (_, above, _)] = client.get(at("lab", owner)).context["rows"]
    chairing.mark_discussed(member=owner, suggestion_id=a.pk)
    client.post(at("lab-act", owner, d.pk), {"do": "up", "above": above})
    assert list(agenda.agenda_of(owner.lab)) == [b, d, c]
    page = client.post(at("lab-act", owner, b.pk), {"do": "up", "above": a.pk}, follow=True)
    assert "nothing was moved" in page.text


def test_a_long_agenda_can_be_searched_and_read_from_the_newest(owner, monkeypatch):
    monkeypatch.setattr(lists, "PER_PAGE", 1)
    first, middle, last = suggested(owner), suggested(owner, title="Flat tori"), suggested(owner)
    for query, shown in [({}, first), ({"q": "tori"}, middle), ({"order": "newest"}, last)]:
        assert list(client_of(owner).get(at("lab", owner), query).context["page"]) == [shown]


def test_a_student_finds_her_own_suggestions_by_her_handle(owner, mia):
    suggested(mia, title="Flat tori")
    suggested(add_member(owner, "mia2"), title="Round spheres")
    found = client_of(mia).get(at("lab", mia), {"q": "@Mia"}).text
    assert "Flat tori" in found and "Round spheres" not in found


def test_a_comment_on_a_withdrawn_suggestion_is_handed_back(mia):
    page = client_of(mia).post(at("lab-suggestion", mia, 10**30), {"text": "Long thought"})
    assert page.status_code == 404
    assert "Long thought" in page.text


def test_comments_are_posted_shown_and_deleted(owner, mia):
    item, client = suggested(owner), client_of(mia)
    page = client.post(item.get_absolute_url(), {"text": "One\r\n<b>two</b>"}, follow=True)
    assert "One<br/>&lt;b&gt;two&lt;/b&gt;" in page.text
    client.post(at("lab-delete-comment", mia, Comment.objects.get().pk))
    assert not Comment.objects.exists()


def test_an_owner_names_a_presenter_and_corrects_the_day(owner, mia):
    item, client = discussed(owner), client_of(owner)
    address = at("lab-amend", owner, item.pk)
    assert "Nobody in this lab" in client.post(address, {"presenter": "nobody"}).text
    assert "today, or an earlier one" in client.post(address, {"on": "9999-01-01"}).text
    client.post(address, {"presenter": " @MIA "})
    page = text(client.post(address, {"on": "2025-03-04"}, follow=True))
    assert "mia presented" in page
    assert "Discussed on 4 March 2025" in page


@pytest.mark.parametrize(
    "query",
    [
        *("tori", "au:Noether", "unconvinced", "@mia", "arxiv.org/abs/2503.00001v2", "Gödel-like"),
        *("tori unconvinced", "mia OR nobody", "olive -else", "(ti:flat OR zebra) mia", '"am unconvinced"'),
        *('"the Gödel-like part"', "tori -vin", "unconv*"),
    ],
)
def test_the_archive_and_its_bibtex_are_searched_alike(owner, mia, query):
    paper = held_paper(arxiv_id="2503.00001", title="Flat tori", authors=("Em Noether",))
    item = discussed(owner, paper, comment="I am Unconvinced by the Gödel-like part")
    chairing.set_presenter(member=owner, suggestion_id=item.pk, handle="mia")
    discussed(owner, title="Something else")
    for name in ("lab-archive", "lab-archive-bibtex"):
        found = client_of(mia).get(at(name, mia), {"q": query}).text
        assert ("Flat tori" in found, "Something else" in found) == (True, False)


@pytest.mark.parametrize(
    "query", ['"', "\0", "%", "@", "-x", "( OR", "x " * 900, "submittedDate:[2025 TO 2026]"]
)
def test_an_odd_search_breaks_nothing(owner, query):
    discussed(owner, "1706.03762")
    assert client_of(owner).get(at("lab-archive", owner), {"q": query}).status_code == 200


@pytest.mark.parametrize(
    ("page", "limit"), [("lab-archive", rate_limits.SEARCH), ("lab-archive-bibtex", rate_limits.DOWNLOADS)]
)
def test_searching_the_archive_is_rate_limited(owner, settings, time_machine, page, limit):
    time_machine.move_to(timezone.now(), tick=False)
    settings.RATE_LIMIT_SCALE, client = 1.5 / limit.count, client_of(owner)
    assert [client.get(at(page, owner), {"q": "tori"}).status_code for _ in range(3)][::2] == [200, 429]


def test_a_reply_is_not_shown_as_the_reason_for_a_suggestion(owner, mia):
    explained, bare = suggested(mia, comment="It is short."), suggested(mia)
    for item in explained, bare:
        for member, words in (owner, "Is it the retracted one?"), (mia, "No, the other."):
            comments.add_comment(member=member, suggestion_id=item.pk, text=words)
    page = client_of(owner).get(at("lab", owner)).text
    assert ("It is short." in page, "No, the other." in page, "retracted" in page) == (True, False, False)


@pytest.mark.parametrize("is_sample", [False, True])
def test_the_archive_has_papers_that_the_site_lacks(owner, settings, is_sample):
    settings.SAMPLE = is_sample
    discussed(owner, "1706.03762")
    found = client_of(owner).get(at("lab-archive-bibtex", owner), {"q": "arXiv:1706.03762"})
    assert "eprint = {1706.03762}" in found.text


def test_the_meeting_is_set_in_the_labs_own_time_zone(owner):
    client, sent = client_of(owner), {"weekday": "0", "time": "", "time_zone": "Asia/Tokyo"}
    assert "Give the time" in client.post(at("lab-settings", owner), sent).text
    page = client.post(at("lab-settings", owner), sent | {"time": "09:30"}, follow=True)
    assert "09:30 (Asia/Tokyo)" in page.text
    client.post(at("lab-settings", owner), {"name": "Renamed"})
    assert Lab.objects.values_list("name", "weekday", "time").get() == ("Renamed", 0, time(9, 30))


def test_an_old_page_does_not_replace_a_link_that_it_never_showed(owner):
    client, sent = client_of(owner), {"renew": invitations.digest_of(owner.lab)}
    client.post(at("lab-members", owner), sent)
    renewed = Lab.objects.get().invitation
    assert "had been changed" in client.post(at("lab-members", owner), sent, follow=True).text
    assert owner.lab.invitation != renewed == Lab.objects.get().invitation


@pytest.mark.parametrize("renew", [{"renew": "on"}, {}])
def test_removing_shuts_the_door_at_once_and_may_replace_the_link(owner, mia, renew):
    hers = client_of(mia)
    client_of(owner).post(at("lab-remove", owner, "mia"), renew)
    assert hers.get(at("lab", mia)).status_code == 404
    assert (Lab.objects.get().invitation != owner.lab.invitation) == bool(renew)


def test_a_lab_is_passed_on_left_and_deleted(owner, mia):
    client = client_of(owner)
    assert "only owner" in client.get(at("lab-remove", owner, "olive")).text
    client.post(at("lab-members", owner), {"promote": "mia"})
    client.post(at("lab-remove", owner, "olive"))
    assert [(each.user.username, each.is_owner) for each in members.members_of(mia.lab)] == [("mia", True)]
    client_of(mia).post(at("lab-delete", mia))
    assert not Lab.objects.exists()


def test_only_an_owner_sees_the_link_or_the_settings(mia):
    client = client_of(mia)
    for name in ("lab", "lab-members"):
        assert mia.lab.invitation not in client.get(at(name, mia)).text
    for address in (at("lab-settings", mia), at("lab-delete", mia), at("lab-remove", mia, "olive")):
        assert (client.get(address).status_code, client.post(address).status_code) == (403, 403)


def test_pages_are_private_and_their_queries_do_not_grow(owner, mia):
    first, client = suggested(owner, comment="Why"), client_of(owner)
    discussed(owner, comment="Why")
    names = ("lab", "lab-projector", "lab-archive", "lab-archive-bibtex", "lab-members")
    addresses = ["/labs/", first.get_absolute_url(), *(at(name, owner) for name in names)]

    def queries(address):
        client.get(address)
        with CaptureQueriesContext(connection) as made:
            page = client.get(address)
        assert (page.status_code, page["X-Robots-Tag"]) == (200, "noindex")
        assert {"private", "no-store"} <= set(page["Cache-Control"].split(", "))
        return len(made)

    before = list(map(queries, addresses))
    for number in range(3):
        other = add_member(owner, f"member{number}")
        add_member(found_lab(other.user), owner.user)
        item = suggested(other, comment="Why", voters=[mia])
        chairing.offer_to_present(member=other, suggestion_id=item.pk)
        comments.add_comment(member=other, suggestion_id=first.pk, text="Indeed")
        suggested(other, f"1706.0376{number}")
        discussed(owner, comment="Why")
    assert agenda.agenda_of(owner.lab).count() == 7
    assert list(map(queries, addresses)) == before
