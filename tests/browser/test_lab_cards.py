"""Suggesting and voting on a listing's cards, in the sample's lab."""

import pytest
from playwright.sync_api import expect

from tests.support.browser_steps import click_twice, sign_up

pytestmark = [pytest.mark.browser, pytest.mark.slow]
LISTING = "/papers/cs.DC/"


def join_the_sample_lab(page):
    sign_up(page, then="/labs/")
    page.get_by_role("link", name="Join the sample lab").click()
    with page.expect_navigation():
        page.locator("main").get_by_role("button", name="Join").click()
    page.goto(LISTING)


def card_of(page, title):
    return page.locator("article.card", has_text=title)


def test_a_key_suggests_and_undoes_a_sentence_follows_and_back_shows_what_is_so(page):
    join_the_sample_lab(page)
    card = card_of(page, "A Scheduler That Daydreams")
    card.locator("h3 a").focus()
    page.keyboard.press("l")
    expect(card).to_contain_text("Suggested in your lab, 1 vote")
    page.keyboard.press("l")
    expect(card).not_to_contain_text("Suggested in")

    click_twice(page, card.get_by_role("button", name="Suggest"))
    card.get_by_label("Say why").fill("It idles well.")
    card.get_by_role("button", name="Add").click()
    expect(card).to_contain_text("Your comment is under the suggestion.")
    card.get_by_role("link", name="Suggested in your lab, 1 vote").click()
    expect(page.locator(".lab-comment")).to_contain_text("It idles well.")
    page.go_back()
    expect(card.get_by_role("button", name="Voted")).to_be_visible()


def test_in_two_labs_she_chooses_one_on_the_card(page):
    join_the_sample_lab(page)
    page.goto("/labs/")
    page.get_by_label("Name").fill("Night owls")
    with page.expect_navigation():
        page.get_by_role("button", name="Make the lab").click()
    page.goto(LISTING)
    card = card_of(page, "Clocks Are Optional")
    card.locator("h3 a").focus()
    page.keyboard.press("l")
    card.get_by_label("Say why").fill("For the next night.")
    card.get_by_role("button", name="Suggest to Night owls").click()
    expect(card).to_contain_text("Suggested in Night owls, 1 vote")
    expect(card.get_by_role("button", name="Voted")).to_be_focused()
