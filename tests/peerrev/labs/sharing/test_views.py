from datetime import UTC, datetime, time

import pytest
import time_machine
from icalendar import Calendar

from peerrev.labs import chairing
from peerrev.labs.models import Lab
from peerrev.labs.sharing.addresses import addresses_of, revoke, share
from tests.support.labs import add_member, client_of, found_lab, suggested


@pytest.fixture
def olive(db):
    return found_lab()


@pytest.fixture
def page(olive):
    return f"/labs/{olive.lab_id}/sharing/"


def test_an_owner_turns_an_address_on_and_each_member_is_shown_only_her_own(olive, page):
    pat = add_member(olive, "pat")
    assert client_of(pat).post(page, {"share": "calendar"}).status_code == 403
    client_of(olive).post(page, {"share": "calendar"})
    text = client_of(pat).get(page).text
    assert addresses_of(pat)["calendar"] in text
    assert addresses_of(olive)["calendar"] not in text and "Turn off" not in text


def test_an_old_page_does_not_turn_off_a_newer_address(olive, page):
    def turn_off(shown):
        return client_of(olive).post(page, {"revoke": "agenda", "shown": shown["agenda"]}, follow=True).text

    share(member=olive, kind="agenda")
    old = addresses_of(olive)
    revoke(member=olive, kind="agenda")
    share(member=olive, kind="agenda")
    assert "had been replaced" in turn_off(old)
    assert "no longer works" in turn_off(addresses_of(olive))
    assert not addresses_of(olive)


def test_a_member_asks_for_mail_where_the_site_can_send_it(olive, page, settings):
    browser = client_of(add_member(olive, "pat"))
    assert "sends no mail" in browser.get(page).text
    settings.EMAIL_URL = "memorymail://"
    assert "Stop the mail" in browser.post(page, {"mail": "on"}, follow=True).text
    assert "Mail me the agenda" in browser.post(page, {"mail": "off"}, follow=True).text


def test_the_markdown_has_votes_presenters_and_a_link_for_any_paper(olive):
    pat = add_member(olive, "pat_q")
    suggested(olive, "2301.00001")
    held = suggested(pat, title="Tori [sic] </textarea>", voters=[olive], comment="A private remark")
    chairing.set_presenter(member=pat, suggestion_id=held.pk, handle="pat_q")
    response = client_of(pat).get(f"/labs/{olive.lab_id}/markdown/")
    first, second = response.context["markdown"].split("\n\n")[1].splitlines()
    assert first.startswith(rf"1. **Tori \[sic\] &lt;/textarea\>** · [{held.arxiv_id}](http://127.0.0.1")
    assert first.endswith(r"2 votes, pat\_q presents")
    assert second.endswith("(https://arxiv.org/abs/2301.00001) · 1 vote")
    assert "private remark" not in response.text


@pytest.mark.parametrize(("made_at", "now", "day"), [(9, 13, 4), (9, 15, 4), (15, 16, 11)])
def test_todays_meeting_keeps_its_agenda_everywhere_unless_the_lab_is_younger(olive, made_at, now, day):
    made, moment = (datetime(2025, 3, 4, hour, tzinfo=UTC) for hour in (made_at, now))
    Lab.objects.update(weekday=1, time=time(14), time_zone="UTC", created_at=made)
    for kind in "agenda", "calendar":
        share(member=olive, kind=kind)
    lab, addresses = olive.lab.get_absolute_url(), addresses_of(olive)
    with time_machine.travel(moment):
        client = client_of(olive)
        for address in "/labs/", lab, f"{lab}projector/", f"{lab}markdown/", addresses["agenda"]:
            assert f"Tuesday {day} March" in client.get(address).text, address
        events = Calendar.from_ical(client.get(addresses["calendar"]).content).events
    assert [event.start.day for event in events if "description" in event] == [day]
