"""A stand-in for Slack, Mattermost and Discord: a real HTTP server on loopback."""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

SECRET = "hookSecret0123456789"
PATHS = {
    "slack": f"/services/T0/B0/{SECRET}",
    "mattermost": f"/hooks/{SECRET}",
    "discord": f"/api/webhooks/123/{SECRET}",
}


class ChatStandIn(ThreadingHTTPServer):
    def __init__(self, port):
        super().__init__(("127.0.0.1", port), _Handler)
        self.host = f"127.0.0.1:{self.server_port}"
        self.received = []  # paths and payloads, whatever the answer was
        # For the next requests: a status, (status, headers), or the name of a fault. After those, 200.
        self.answers = []
        self.is_holding, self.release = threading.Event(), threading.Event()

    def address(self, service="mattermost"):
        return f"http://{self.host}{PATHS[service]}"

    def texts(self):
        return [payload.get("text") or payload["content"] for _, payload in self.received]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        payload = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.received.append((self.path, payload))
        answer = self.server.answers.pop(0) if self.server.answers else 200
        with suppress(OSError):
            if isinstance(answer, str):
                getattr(self, answer)()
            else:
                self._answer(*answer) if isinstance(answer, tuple) else self._answer(answer)

    def do_GET(self):
        """As which a redirect may be followed."""
        self.server.received.append((self.path, {}))
        self._answer(200)

    def hang(self):
        self.server.is_holding.set()
        self.server.release.wait()
        self._answer(200)

    def trickle(self):
        self.wfile.write(b"HTTP/1.1 200 OK\r\nX-Slow: ")
        while not self.server.release.wait(0.05):
            self.wfile.write(b"z")

    def hang_up(self):
        pass

    def talk_for_ever(self):
        self.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
        while not self.server.release.is_set():
            self.wfile.write(b"z" * 65536)

    def _answer(self, status, headers=None):
        """It quotes the address wherever it can, as a server's error page may."""
        self.send_response(status, self.path)
        for name, value in {"X-Path": self.path, **(headers or {})}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(self.path.encode())

    def log_message(self, *arguments):
        pass


@contextmanager
def chat_stand_in(port=0):
    with ChatStandIn(port) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.release.set()
            server.shutdown()
