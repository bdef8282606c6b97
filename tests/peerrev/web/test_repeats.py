import threading
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode

from django.http import HttpResponse
from django.test import RequestFactory

from peerrev.web.repeats import answer_repeats_alike

FORM = "application/x-www-form-urlencoded"


def make_token(client, page="one", origin="http://testserver"):
    body = urlencode({"csrfmiddlewaretoken": page, "name": "bot", "access": "trade"})
    return client.post("/accounts/tokens/", body, FORM, headers={"Origin": origin})


def test_a_form_sent_twice_is_carried_out_once_and_answered_alike(owner, owner_client, time_machine):
    time_machine.move_to(1e9 * 1.8, tick=False)
    owner_client.force_login(owner)
    first, second = make_token(owner_client), make_token(owner_client)
    assert owner.api_tokens.count() == 1
    assert (first.status_code, first.content) == (second.status_code, second.content)


def counting_site():
    calls = []

    def view(request):
        calls.append(request)
        return HttpResponse(str(len(calls)))

    return answer_repeats_alike(view)


def sent(page="one", origin="http://testserver"):
    return RequestFactory().post("/", f"csrfmiddlewaretoken={page}", FORM, headers={"Origin": origin})


def test_another_page_another_site_or_a_later_press_is_not_a_repeat(time_machine):
    time_machine.move_to(1e9 * 1.8, tick=False)
    site = counting_site()
    answers = [
        site(sent()),
        site(sent()),
        site(sent(page="two")),
        site(sent(origin="http://elsewhere.example")),
    ]
    time_machine.shift(1.1)
    assert [answer.text for answer in [*answers, site(sent())]] == ["1", "1", "2", "3", "4"]


def test_a_repeat_waits_for_a_slow_first_answer_and_gets_its_cookies():
    started, may_finish, calls = threading.Event(), threading.Event(), []

    def view(request):
        calls.append(request)
        started.set()
        may_finish.wait(10)
        response = HttpResponse()
        response.set_cookie("messages", "done")
        return response

    site = answer_repeats_alike(view)
    with ThreadPoolExecutor() as pool:
        pool.submit(site, sent())
        started.wait(10)
        second = pool.submit(site, sent())
        threading.Timer(0.2, may_finish.set).start()
        assert second.result().cookies["messages"].value == "done"
    assert len(calls) == 1
