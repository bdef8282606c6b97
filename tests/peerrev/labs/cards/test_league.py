from datetime import date

import pytest
from lxml import html

from market.models import Player
from market.players.privacy import set_public
from market.players.rankings import Period, ranking_for
from peerrev.labs.cards.league import league_of, set_in_league
from tests.support.calls import call, next_listings, open_calls_market
from tests.support.factories import MONDAY, TUESDAY, api_client, buy, publish
from tests.support.labs import add_member, client_of, found_lab


@pytest.fixture
def club(agent):
    """Ann and Bea hold a word that is used, Cy one that is not, and Di only reads. None has joined yet."""
    ann = found_lab("ann")
    club = {"ann": ann} | {name: add_member(ann, name) for name in ("bea", "cy", "di")}
    for name, word in [("cy", "torus"), ("ann", "agent"), ("bea", "agent")]:
        buy(club[name].user, word, 1)
    publish(TUESDAY, ["An agent."] * 6, of=10)
    return club


def join(*members):
    for member in members:
        set_in_league(member=member, is_in=True)


def names(lab):
    return [row.user.username for row in league_of(lab).rows]


def test_members_are_ranked_by_the_leaderboards_returns_and_a_reader_comes_last(club):
    join(*club.values())
    *players, reader = league_of(club["ann"].lab).rows
    standings = [ranking_for(Period.WEEK).standing_of(row.user) for row in players]
    assert [(row.rank, row.percent) for row in players] == [(each.rank, each.percent) for each in standings]
    assert (players[-1].user.username, players[-1].rank) == ("cy", 3)
    assert (reader.user.username, reader.rank, reader.percent) == ("di", None, None)


def test_a_new_week_starts_afresh_and_the_season_is_the_quarter(club):
    join(club["ann"])
    publish(date(2025, 3, 10), ["An agent."] * 6, of=10)
    week, season = (league_of(club["ann"].lab, period) for period in (Period.WEEK, Period.SEASON))
    assert (week.first_day, season.first_day) == (date(2025, 3, 10), date(MONDAY.year, 1, 1))
    assert 0 < week.rows[0].percent < season.rows[0].percent


def test_a_private_player_is_in_it_only_while_she_says_so_and_only_in_that_lab(club):
    bea, address = club["bea"], f"/labs/{club['bea'].lab_id}/league/"
    elsewhere = found_lab("bea", "Another")
    set_public(user=bea.user, public=False)

    def table():
        page = html.fromstring(client_of(club["ann"]).get(address).text)
        return [" ".join(row.text_content().split()) for row in page.xpath("//tbody/tr")]

    assert table() == []
    client_of(bea).post(address, {"do": "join"})
    [row] = table()
    assert row.startswith("1 bea") and "%" in row and names(elsewhere.lab) == []
    client_of(bea).post(address, {"do": "leave"})
    assert table() == []


def test_going_private_takes_her_out_until_she_joins_again_or_goes_public(club):
    bea, address = club["bea"], f"/labs/{club['bea'].lab_id}/league/"
    join(bea)
    set_public(user=bea.user, public=False)
    assert names(bea.lab) == []
    assert "Going private took you out" in client_of(bea).get(address).text
    assert api_client(bea.user).get(f"/api/v1/labs/{bea.lab_id}/me/").json()["league"] is False
    set_public(user=bea.user, public=True)
    assert names(bea.lab) == ["bea"]
    set_public(user=bea.user, public=False)
    client_of(bea).post(address, {"do": "join"})
    assert names(bea.lab) == ["bea"]


def test_a_members_calls_count_in_the_week_that_decided_them(db):
    open_calls_market()
    member = found_lab()
    join(member)
    call(member.user)
    next_listings(10)
    assert "1 of 1" in client_of(member).get(f"/labs/{member.lab_id}/league/").text
    next_listings(5)
    week, season = (league_of(member.lab, period) for period in (Period.WEEK, Period.SEASON))
    assert (week.rows[0].record.right, season.rows[0].record.right) == (0, 1)


def test_someone_whom_a_moderator_has_taken_out_of_the_rankings_is_left_out(club):
    join(club["ann"], club["bea"])
    Player.objects.filter(pk=club["ann"].user_id).update(is_excluded=True)
    assert names(club["ann"].lab) == ["bea"]


def test_the_page_opens_before_any_listing_has_settled(db):
    member = found_lab()
    join(member)
    assert "not yet" in client_of(member).get(f"/labs/{member.lab_id}/league/?period=season").text
