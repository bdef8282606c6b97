import logging
from datetime import timedelta

import pytest

from peerrev.labs.chat import transport
from peerrev.labs.chat.addresses import read_address
from peerrev.labs.chat.transport import Result
from tests.support.chat_stand_in import PATHS, SECRET, chat_stand_in


def post(chat, service="discord"):
    return transport.post(read_address(chat.address(service), [chat.host]), {"content": "Hello"})


@pytest.mark.parametrize(
    ("answer", "result"),
    [
        (200, Result.SENT),
        (204, Result.SENT),
        ("talk_for_ever", Result.SENT),
        (400, Result.REFUSED),
        ((302, {"Location": "/elsewhere"}), Result.REFUSED),
        ((307, {"Location": f"/elsewhere/{SECRET}"}), Result.REFUSED),
        (403, Result.GONE),
        (404, Result.GONE),
        (410, Result.GONE),
        (429, Result.NOT_YET),
        (503, Result.NOT_YET),
        (500, Result.UNKNOWN),
        (504, Result.UNKNOWN),
        ("hang_up", Result.UNKNOWN),
    ],
)
def test_an_answer_costs_one_request_and_its_address_is_never_told(chat, caplog, answer, result):
    caplog.set_level(logging.DEBUG)
    chat.answers = [answer]
    outcome = post(chat)
    assert outcome.result == result
    assert chat.received == [(PATHS["discord"] + "?wait=true", {"content": "Hello"})]
    assert SECRET not in caplog.text + repr(outcome)


@pytest.mark.parametrize("fault", ["hang", "trickle"])
def test_an_answer_that_never_ends_is_given_up(chat, monkeypatch, fault):
    monkeypatch.setattr(transport, "SECONDS_IN_ALL", 0.3)
    chat.answers = [fault]
    outcome = post(chat)
    assert outcome.result == Result.UNKNOWN
    assert "did not answer in time" in outcome.problem


def test_a_service_that_is_down_may_be_tried_again():
    with chat_stand_in() as closed:
        closed.socket.shutdown(2)  # it keeps its port, and refuses connections
        assert post(closed).result == Result.NOT_YET


@pytest.mark.parametrize(("header", "seconds"), [("90", 90), ("1.5", 1.5), ("999999999", 21_600), ("nan", 0)])
def test_the_wait_that_a_service_asks_for_is_read(chat, header, seconds):
    chat.answers = [(429, {"Retry-After": header})]
    assert post(chat).wait == timedelta(seconds=seconds)
