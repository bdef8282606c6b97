"""Traders and a reader, who keep at it through every fault and remember what they were told."""

import itertools
import random
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import httpx

from benchmarks.faults.nights import PHRASES, WORDS
from tests.support.services import PATIENCE

PAGES = ("/papers/", "/papers/cs.DC/", "/market/", "/search/?q=agent", "/words/agent/")


class Load:
    def __init__(self, url, tokens, seed):
        self.url, self.tokens, self.seed = url, tokens, seed
        self.trades, self.orders, self.calls = {}, {}, {}  # what was acknowledged, by its key
        self.withdrawn = set()
        self.counts, self.problems = Counter(), []
        self.pages = []  # (when it was asked for, seconds taken, status)
        self._stop = threading.Event()

    def __enter__(self):
        self._threads = ThreadPoolExecutor(len(self.tokens) + 1)
        self._running = [self._threads.submit(self._trade, *each) for each in enumerate(self.tokens)]
        self._running.append(self._threads.submit(self._read))
        return self

    def __exit__(self, *error):
        self._stop.set()
        for running in self._running:
            running.result()

    def _client(self, **headers):
        return httpx.Client(base_url=self.url, headers=headers, timeout=PATIENCE, trust_env=False)

    def _read(self):
        with self._client() as web:
            for page in itertools.cycle(PAGES):
                began = time.monotonic()
                if answer := self._ask(web, "GET", page):
                    self.pages.append((began, time.monotonic() - began, answer.status_code))
                if self._stop.wait(0.2):
                    return

    def _trade(self, number, token):
        chance = random.Random(f"{self.seed} {number}")
        with self._client(Authorization=f"Bearer {token}") as api:
            for serial in itertools.count():
                key, side = f"{number}-{serial}", chance.choice(["buy", "sell"])
                order = {"word": chance.choice(WORDS), "side": side, "shares": chance.randint(1, 2)}
                path, kept = "/api/v1/trades/", self.trades
                if chance.random() < 0.05:
                    path, kept = "/api/v1/orders/", self.orders
                    order["limit_price"] = "1000" if side == "buy" else "1"
                elif chance.random() < 0.2:
                    path, kept = "/api/v1/calls/", self.calls
                    side = chance.choice(["over", "under"])
                    order = {"phrase": chance.choice(PHRASES), "side": side, "stake": chance.randint(10, 50)}
                withdraws = kept is self.calls and chance.random() < 0.4
                answer = self._send(api, path, order, key)
                if answer.status_code == 201:
                    kept[key] = answer.json()
                    if serial % 10 == 0 and self._send(api, path, order, key).json()["id"] != kept[key]["id"]:
                        self.problems.append(f"Order {key} was taken as new when it was sent again.")
                    if (
                        withdraws
                        and self._send(api, f"{path}{kept[key]['id']}/", None, key, "DELETE").is_success
                    ):
                        self.withdrawn.add(key)
                if self._stop.wait(chance.uniform(0, 0.2)):
                    return

    def _send(self, api, path, order, key, method="POST"):
        """As a careful client does: until the answer is known, again with the same key."""
        deadline, is_first = time.monotonic() + PATIENCE, True
        while time.monotonic() < deadline:
            answer = self._ask(api, method, path, json=order, headers={"Idempotency-Key": key})
            if answer and answer.status_code < 500:
                self.counts["resent"] += not is_first
                return answer
            is_first = False
            time.sleep(0.2)
        raise TimeoutError(f"Order {key} never had an answer.")

    def _ask(self, client, method, path, **details):
        try:
            answer = client.request(method, path, **details)
        except httpx.TransportError:
            return None
        is_outage = answer.status_code == 503 and "Retry-After" in answer.headers
        is_refusal = method != "GET" and 400 <= answer.status_code < 500
        if not (answer.is_success or is_outage or is_refusal):
            self.problems.append(f"{method} {path} gave {answer.status_code}.")
        return answer
