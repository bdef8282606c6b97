from lxml import html

from market.calls.sharing import address_of
from peerrev.digest.subscriptions import set_frequency
from peerrev.digest.tasks import send_digests
from tests.support.calls import call, next_listings, open_calls_market


def test_a_result_is_mailed_once_even_to_a_player_with_no_papers_or_shares(owner, mailoutbox, settings):
    open_calls_market()
    made = call(owner)
    next_listings(8)
    set_frequency(user=owner, frequency="daily")
    for _ in range(3):
        next_listings(1)
        send_digests()
    [message] = mailoutbox
    result = "Right: it came to 400.00 in 1,000 cs papers. +90.00"
    assert f"“world model”, over 380.00\n  {result} credits.\n" in message.body
    assert settings.PUBLIC_URL + address_of(made) in message.body
    assert result in " ".join(html.fromstring(message.alternatives[0].content).text_content().split())
