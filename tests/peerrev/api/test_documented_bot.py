import re
import sys
from contextlib import suppress
from functools import partial

import httpx

from accounts.tokens import issue_token
from market.models import Trade
from tests.support.factories import TUESDAY, WEDNESDAY, buy, publish, sell
from tests.support.processes import ROOT


def test_the_bot_does_not_answer_its_own_trades_on_a_young_site(agent, owner, other, client, monkeypatch):
    """There a price is its usage, so the bot's own buying makes a word look dear."""

    def answer(request):
        sent = {"content_type": "application/json", "headers": dict(request.headers)}
        response = client.generic(request.method, request.url.raw_path.decode(), request.content, **sent)
        return httpx.Response(response.status_code, content=response.content, headers=dict(response.headers))

    def sides_after_a_run():
        with suppress(SystemExit):
            exec(re.search(r"```python\n(.*?)```", (ROOT / "docs/api.md").read_text(), re.DOTALL)[1], {})
        return list(Trade.objects.filter(player=owner.pk).order_by("id").values_list("side", flat=True))

    monkeypatch.setattr(httpx, "Client", partial(httpx.Client, transport=httpx.MockTransport(answer)))
    token = issue_token(user=owner, name="bot", can_trade=True)
    monkeypatch.setattr(sys, "argv", ["bot.py", "http://testserver", token])
    buy(other, agent, 1)
    publish(TUESDAY, ["An agent.", "An agent on a torus.", "A black hole."], of=10)
    sell(other, agent, 1)  # which leaves the price just under the usage
    assert sides_after_a_run() == sides_after_a_run() == ["buy"]
    publish(WEDNESDAY, ["An agent.", "An agent on a torus.", "A black hole."], of=10)
    assert sides_after_a_run() == ["buy", "sell"]
