import gzip
import re

import brotli
import pytest
from django.conf import settings

from tests.support.factories import MONDAY, publish

STATIC = settings.STATICFILES_DIRS[0]


@pytest.mark.parametrize(
    ("accepted", "encoding", "unpack"),
    [
        ("gzip, deflate, br", "br", brotli.decompress),
        ("gzip;q=0.5, br;q=0", "gzip", gzip.decompress),
        ("", None, bytes),
    ],
)
def test_what_every_page_needs_comes_as_one_stylesheet_and_one_script(db, client, accepted, encoding, unpack):
    addresses = re.findall(r'"(/static/\w+/every-page\.\w+\?v=\w+)"', client.get("/papers/").text)
    styles, script = (client.get(address, headers={"Accept-Encoding": accepted}) for address in addresses)
    for name, bundle in ("css/maths.css", styles), ("js/keys.js", script):
        code = [line for line in (STATIC / name).read_bytes().splitlines() if line.endswith((b";", b"}"))]
        assert code and all(line in unpack(bundle.content) for line in code if b"//" not in line)
    assert b"/*" not in unpack(styles.content)
    assert unpack(script.content).startswith(b"var htmx")
    for answer, kind in (styles, "text/css"), (script, "text/javascript"):
        assert (answer.get("Content-Encoding"), answer["Vary"]) == (encoding, "Accept-Encoding")
        assert answer["Content-Type"].startswith(kind) and "max-age=604800" in answer["Cache-Control"]
    assert client.get(addresses[0], headers={"If-None-Match": styles["ETag"]}).status_code == 304
    assert client.get(addresses[0], headers={"If-None-Match": script["ETag"]}).status_code == 200


def test_a_readers_page_is_compressed_with_padding_that_hides_its_exact_size(owner_client):
    publish(MONDAY, ["Tea for two."], settle=False)
    answers = [owner_client.get("/papers/", headers={"Accept-Encoding": "gzip"}) for _ in range(8)]
    for answer in answers:
        assert "Tea for two." in gzip.decompress(answer.content).decode()
        assert int(answer["Content-Length"]) == len(answer.content) and "Accept-Encoding" in answer["Vary"]
    file_names = {answer.content[10:].partition(b"\0")[0] for answer in answers}
    assert len(file_names) > 1 and set(b"".join(file_names)) == {ord("a")}
    assert "Tea for two." in owner_client.get("/papers/").text


@pytest.mark.parametrize("accepted", ["gzip;q=0", "br, gzip ; Q=0.000", "identity"])
def test_nothing_is_gzipped_for_a_client_that_refuses_it(agent, client, owner_client, accepted):
    for address in "/papers/", "/papers/atom/", "/api/v1/papers/", "/static/css/paper.css":
        for asker in client, owner_client:
            answer = asker.get(address, headers={"Accept-Encoding": accepted})
            assert (answer.status_code, answer.get("Content-Encoding")) == (200, None)
            assert "Accept-Encoding" in answer["Vary"]
