import io

from lxml import html
from PIL import Image

from tests.support.factories import TUESDAY, publish


def picture_of(client, settings):
    [address] = html.fromstring(client.get("/words/agent/").text).xpath(
        "//meta[@property='og:image']/@content"
    )
    return address, client.get(address.removeprefix(settings.PUBLIC_URL)).content


def test_a_words_page_names_a_picture_that_each_settlement_renews(agent, client, settings):
    address, png = picture_of(client, settings)
    assert Image.open(io.BytesIO(png)).size == (1200, 630)
    publish(TUESDAY, ["An agent acts."], of=10)
    new_address, new_png = picture_of(client, settings)
    assert new_address != address and new_png != png


def test_an_unknown_word_has_no_picture(agent, client):
    assert client.get("/words/wombat/preview.png").status_code == 404
