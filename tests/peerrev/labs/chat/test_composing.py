"""The morning's picks and the week's league."""

from datetime import UTC, datetime, time, timedelta

import pytest
from django.utils import timezone

from peerrev.labs.cards.league import set_in_league
from peerrev.labs.chat import webhooks
from peerrev.labs.chat.composing import compose
from peerrev.labs.chat.models import Post
from peerrev.labs.chat.queueing import queue_due_posts
from peerrev.labs.models import Lab
from tests.support import factories
from tests.support.factories import FRIDAY, MONDAY, THURSDAY, TUESDAY
from tests.support.labs import add_member, found_lab, suggested

TOPIC = "Entangled photons in a superconducting cavity resonator keep their coherence."


@pytest.fixture
def olive(chat, time_machine, db):
    time_machine.move_to(datetime.combine(MONDAY, time(15), UTC), tick=False)
    factories.open_market()
    owner = found_lab(time_zone="Europe/Paris")
    webhooks.connect(member=owner, address=chat.address(), posts_picks=True, posts_league=True)
    return owner


@pytest.fixture
def queued(time_machine):
    def queued(kind, day, hour):
        time_machine.move_to(datetime.combine(day, time(hour), UTC), tick=False)
        queue_due_posts()
        return list(Post.objects.filter(kind=kind).order_by("day"))

    return queued


def written(post):
    return compose(post, Lab.objects.get(), timezone.now())


def test_picks_wait_for_the_labs_morning_and_come_once_a_listing(olive, queued):
    suggested(olive, title="Cavity photons", abstract=TOPIC)
    close, *_ = factories.publish(TUESDAY, [TOPIC], of=40)
    assert not queued("picks", TUESDAY, 6)
    (post,) = queued("picks", TUESDAY, 7)
    assert written(post).heading.startswith("Tuesday club: picks for Tuesday 4 March")
    assert written(post).lines[0].link.label == close.id.text
    assert queued("picks", TUESDAY + timedelta(days=1), 7) == [post]


def test_an_old_listing_has_no_picks_posted_and_a_lab_with_no_taste_has_none_to_post(olive, queued):
    assert not queued("picks", THURSDAY, 9)
    (post,) = queued("picks", MONDAY, 16)
    assert written(post) is None


@pytest.mark.parametrize(("last_listing", "due_on"), [(FRIDAY, FRIDAY), (THURSDAY, FRIDAY + timedelta(1))])
def test_the_league_comes_once_its_week_is_over_and_names_only_who_joined(
    olive, queued, last_listing, due_on
):
    factories.buy(olive.user, factories.find_word("agent"), 5)
    factories.buy(add_member(olive, "shy").user, factories.find_word("agent"), 5)
    set_in_league(member=olive, is_in=True)
    factories.publish(THURSDAY, ["Agents."] * 5, of=10)
    assert not queued("league", FRIDAY, 8)
    if last_listing == FRIDAY:
        factories.publish(FRIDAY, ["Agents."] * 5, of=10)
    (post,) = queued("league", due_on, 9)
    (line,) = written(post).lines
    assert line.title == "olive" and line.note[0] in "+-" and line.note.endswith("%")
    assert queued("league", due_on + timedelta(days=1), 9) == [post]


def test_neither_is_queued_unless_wanted(olive, queued):
    webhooks.connect(member=olive, address="")
    factories.publish(FRIDAY, ["Agents."])
    assert queued("picks", FRIDAY, 9) == queued("league", FRIDAY, 9) == []
