import json
from io import BytesIO

import httpx
import pytest

from peerrev.web import chunked
from tests.support.processes import peerrev, serving


@pytest.mark.slow
def test_a_chunked_body_reaches_the_api_through_the_real_server(tmp_path):
    token = peerrev(tmp_path, "create_player", "--sample", "streamer").stdout.split()[-1]
    with (
        serving(tmp_path, "--sample") as url,
        httpx.Client(
            base_url=f"{url}/api/v1/", headers={"Authorization": f"Bearer {token}"}, trust_env=False
        ) as api,
    ):

        def send(method, address, body):
            parts = (bytes([byte]) for byte in json.dumps(body).encode())
            return api.request(method, address, content=parts, headers={"Content-Type": "application/json"})

        paper = api.get("papers/").json()["results"][0]["id"]
        assert send("PUT", f"library/{paper}/", {"note": "In pieces."}).json()["note"] == "In pieces."
        assert send("PATCH", "me/", {"public": False}).json()["public"] is False


def test_an_endless_body_is_refused_before_it_is_all_read(monkeypatch):
    monkeypatch.setattr(chunked, "LARGEST_BODY", 10)
    statuses, body = [], BytesIO(b"x" * 2**20)
    environ = {"REQUEST_METHOD": "PUT", "HTTP_TRANSFER_ENCODING": "chunked", "wsgi.input": body}
    (answer,) = chunked.with_lengths(pytest.fail)(environ, lambda status, headers: statuses.append(status))
    assert statuses == ["413 Content Too Large"] and json.loads(answer)["code"] == "too_large"
    assert body.tell() < 2**20
