import re
from decimal import Decimal

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.test import Client
from lxml import html
from playwright.sync_api import sync_playwright

from market.amounts import as_credits
from market.models import Transfer, Worth
from papers.models import Paper
from papers.reading.watches import watch_author
from peerrev.digest import composing
from peerrev.digest.subscriptions import frequency_of
from peerrev.digest.tasks import send_digests
from tests.support.factories import TUESDAY, WEDNESDAY, buy, publish
from tests.support.processes import CHROMIUM
from tests.support.reading_pages import Page, set_filters


@pytest.fixture
def digest(subscribe, owner, mailoutbox, settings):
    settings.PUBLIC_URL = "https://papers.example.org"

    def digest():
        subscribe(owner)
        assert send_digests() == 1
        return mailoutbox[-1]

    return digest


def page_of(message):
    return html.fromstring(message.alternatives[0].content)


def test_a_papers_text_stays_text_and_links_use_the_public_address(digest):
    title = "Is a <b> & 'c'?"
    publish(TUESDAY, ["<img src=x>"], title=title)
    message = digest()
    page = page_of(message)
    assert title in message.body and page.xpath("//a[@class='paper']/text()") == [title]
    assert not page.xpath("//img")
    links = page.xpath("//@href") + re.findall(r"\S*://\S+", message.body)
    assert links and all(link.startswith("https://papers.example.org/") for link in links)


@pytest.mark.browser
def test_it_can_be_read_on_a_phone_in_the_light_and_in_the_dark(digest, owner):
    buy(owner, "agent", 5)
    publish(TUESDAY, ["Unbroken" * 20])
    content, backgrounds = digest().alternatives[0].content, set()
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=CHROMIUM) as browser:
        for scheme in ("light", "dark"):
            page = browser.new_page(viewport={"width": 360, "height": 800}, color_scheme=scheme)
            page.set_content(content)
            assert page.evaluate("document.documentElement.scrollWidth") == 360
            assert Axe().run(page, options={"runOnly": ["color-contrast"]}).response["violations"] == []
            backgrounds.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
    assert len(backgrounds) == 2


def test_the_portfolios_day_tells_price_royalties_and_fees_apart(digest, owner):
    buy(owner, "agent", 5)
    publish(TUESDAY, ["An agent."], of=10)
    digest()
    trade = buy(owner, "torus", 10)
    publish(WEDNESDAY, ["An agent on a torus."] * 3, of=10)
    buy(owner, "black hole", 10)  # belongs to the next digest
    message = digest()
    cells = {row[0].text: row[1].text_content() for row in page_of(message).xpath("//tr")}
    assert all(re.search(rf"{name} +{re.escape(cell)}\n", message.body) for name, cell in cells.items())
    shown = {name: Decimal(cell.replace("−", "-").replace(",", "")) for name, cell in cells.items()}

    def about(money):
        return pytest.approx(as_credits(money), abs=Decimal("0.02"))

    before, after = Worth.objects.order_by("settlement_id").values_list("worth", flat=True)
    whole = shown["Price changes"] + shown["Royalties"] + shown["Fees"]
    assert whole == round(as_credits(after - before), 2)
    assert f"you gained {whole:,}, and are worth" in message.body
    assert page_of(message).xpath("//h2/strong")[0].text == f"gained {whole:,}"
    assert shown["Royalties"] == about(Transfer.objects.get(settlement__day=WEDNESDAY).amount)
    assert shown["Fees"] < -as_credits(trade.fee) < 0


def test_a_long_digest_cuts_its_largest_group_and_says_where_the_rest_are(
    digest, owner, owner_client, monkeypatch
):
    monkeypatch.setattr(composing, "MOST_TITLES", 5)
    watch_author(user=owner, name="Bo Sample")
    publish(TUESDAY, ["One."], title="By a rare author", authors=("Bo Sample",), settle=False)
    publish(TUESDAY, ["One."], title="On blockchain", settle=False)
    set_filters(owner, "blockchain")
    publish(TUESDAY, ["Many."] * 9)
    message = digest()
    assert len(page_of(message).xpath("//a[@class='paper']")) == 5 and "By a rare author" in message.body
    rest = re.search(r"4 of 9. The rest: https://papers.example.org(\S+)", message.body)[1]
    assert page_of(message).xpath("//a[.='Read the rest']/@href") == [f"https://papers.example.org{rest}"]
    assert Page(owner_client, rest).titles == ["An invented title"] * 9


def test_hidden_papers_are_absent_and_withdrawn_or_invented_ones_say_so(digest, settings):
    publish(TUESDAY, ["One."], title="Taken back", withdrawn=True)
    publish(TUESDAY, ["Two."], title="Out of sight")
    Paper.objects.filter(title="Out of sight").update(is_hidden=True)
    settings.SAMPLE = True
    message = digest()
    for text in (message.body, page_of(message).xpath("normalize-space()")):
        assert "[Withdrawn] Taken back" in text and "are invented" in text and "Out of sight" not in text


def test_one_click_unsubscribes_without_sign_in_and_a_get_changes_nothing(digest, owner):
    sent = digest().message().as_bytes().decode()
    assert "\nList-Unsubscribe-Post: List-Unsubscribe=One-Click\n" in sent
    path = re.search(r"\nList-Unsubscribe:\s+<https://papers\.example\.org(\S+)>\n", sent)[1]
    provider = Client(enforce_csrf_checks=True)
    assert "Stop the digest?" in provider.get(path).text and frequency_of(owner) == "daily"
    assert provider.post(path.replace("unsubscribe/", "unsubscribe/x")).status_code == 404
    for _ in range(2):
        assert provider.post(path, {"List-Unsubscribe": "One-Click"}).status_code == 200
    publish(TUESDAY, ["One."])
    assert send_digests() == 0


def test_the_settings_page_opts_in_and_refuses_what_is_no_choice(client, owner_client, owner):
    assert client.get("/digest/").status_code == 302
    assert html.fromstring(owner_client.get("/digest/").content).xpath("//main//*[@checked]/@value") == [
        "off"
    ]
    assert "Choose one" in owner_client.post("/digest/", {"frequency": "hourly"}).text
    assert "now weekly" in owner_client.post("/digest/", {"frequency": "weekly"}, follow=True).text
    assert frequency_of(owner) == "weekly"
