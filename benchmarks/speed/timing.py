"""Requests over one kept-alive connection, timed until their last byte, and the lines that report them."""

import gzip
import json
import os
import time
import uuid
from http.client import HTTPConnection
from statistics import median


class Browser:
    def __init__(self, site, *, session=None, token=None):
        self._connection = HTTPConnection("127.0.0.1", site.port, timeout=120)
        self._headers = {"Accept-Encoding": "gzip"}
        if session:
            self._headers["Cookie"] = f"sessionid={session}; csrftoken={'a' * 32}"
        if token:
            self._headers |= {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}

    def send(self, method, path, body=None, **headers):
        """The status, the body as it was sent, and the seconds taken."""
        began = time.perf_counter()
        self._connection.request(method, path, body, self._headers | headers)
        response = self._connection.getresponse()
        content = response.read()
        return response.status, content, time.perf_counter() - began

    def get(self, path):
        return succeeded(self.send("GET", path))[1]

    def text(self, path):
        return gzip.decompress(self.get(path)).decode()

    def trade(self, word, side, path="/api/v1/trades/"):
        order = json.dumps({"word": word, "side": side, "shares": 1}).encode()
        return self.send("POST", path, order, **{"Idempotency-Key": str(uuid.uuid4())})


def succeeded(answer):
    if answer[0] not in (200, 201):
        raise SystemExit(f"The server answered {answer[0]}: {answer[1][:300]!r}")
    return answer


def medians(*requests, rounds, repeats=1):
    """The requests take turns, so that a busy moment slows all alike. The first round only warms up."""
    times = [[] for _ in requests]
    for _ in range(rounds + 1):
        for request, seconds in zip(requests, times, strict=True):
            seconds += [succeeded(request())[2] for _ in range(repeats)]
    return [median(seconds[repeats:]) for seconds in times]


def compare(work, ours, baseline, target=None):
    ratio = ours / baseline
    verdict = f"{target:>4} ×  {'holds' if ratio <= target else 'MISSED'}" if target else ""
    print(f"{work:50} {show(ours):>10} {show(baseline):>10} {ratio:7.2f} × {verdict}", flush=True)


def heading(title):
    print(f"\n{title} (load average {os.getloadavg()[0]:.2f})", flush=True)


def show(seconds):
    return f"{seconds:.2f} s" if seconds >= 1 else f"{1000 * seconds:.2f} ms"
