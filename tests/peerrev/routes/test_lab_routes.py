"""The walk of labs' routes. `labs.py` says what each answers to whom."""

import re
from datetime import UTC, datetime
from urllib.parse import urlsplit

import pytest
from django.test import Client
from django.urls import get_resolver, resolve

from accounts import rate_limits
from papers.hiding import set_hidden
from papers.models import Paper
from peerrev.labs.models import Lab
from tests.peerrev.routes.labs import DONE, INSIDERS, LAB_EXPECTATIONS, OUTSIDERS, Answers
from tests.peerrev.routes.labs_leaks import watching
from tests.peerrev.routes.labs_scene import NAME, SAID, all_of, likeness, stage
from tests.peerrev.routes.test_every_route import all_routes
from tests.support.labs import held_paper

TITLE = "Quokka"
ITS_OWN_IDS = ("suggestion", "popular", "past", "comment", "handle")


@pytest.fixture
def scene(agent, settings, time_machine):
    time_machine.move_to(datetime(2025, 3, 4, 12, tzinfo=UTC), tick=False)
    settings.RATE_LIMIT_SCALE, settings.CHAT_HOSTS = 1000, ["127.0.0.1:9"]  # nothing here posts to it
    return stage(held_paper(title=TITLE), "127.0.0.1:9")


def needs_no_account(template):
    return template.startswith("/shared/")


def is_of_one_lab(template):
    return "{lab}" in template


def test_every_route_answers_everyone_as_expected_and_leaks_nothing(scene):
    surprises, walked = [], set()
    with watching() as watch:
        for method, template, body, answers in LAB_EXPECTATIONS:
            walked.add(resolve(urlsplit(template.format(**scene.names)).path).route.lstrip("^"))
            for role in Answers._fields:
                answer = scene.ask(role, method, template, body)
                faults = list(faults_in(answer, scene, role, template, body))
                if answer.outcome != getattr(answers, role):
                    faults.append(answer.outcome)
                surprises += [f"{method} {template} {body} as {role}: {fault}" for fault in faults]
    routes = {route for route in all_routes(get_resolver()) if re.search(r"(^|/)(labs|shared)/", route)}
    surprises += [f"no expectation for {route}" for route in routes if route.lstrip("^") not in walked]
    assert not surprises, "\n".join(surprises)
    assert watch.leaks(scene.canaries) == []
    assert watch.cached and "/shared/…/agenda/' took" in watch.log.getvalue()


def faults_in(answer, scene, role, template, body):
    text, address = all_of(answer), template.format(**scene.names)
    unseen = [
        secret for secret, roles in scene.secrets.items() if role not in roles and secret not in address
    ]
    if needs_no_account(template):
        unseen += [SAID, "colleague"]
    elif body and "invitation" in body:
        unseen = [each for each in unseen if each != scene.names["invitation"]]
        unseen += [SAID] if role in INSIDERS or answer.outcome == DONE else [NAME, SAID]
    elif role in OUTSIDERS:
        unseen += [NAME, SAID]
    yield from (f"shows {each}" for each in unseen if each in text)
    if NAME in text or SAID in text:
        if "private" not in answer.get("Cache-Control", ""):
            yield "may be kept by a proxy"
        if re.search(rf"<meta [^>]*({NAME}|{SAID})", text):
            yield "gives a preview"
        if needs_no_account(template) and "noindex" not in answer.get("X-Robots-Tag", ""):
            yield "may be indexed"


@pytest.mark.slow
def test_an_outsider_is_answered_as_if_there_were_no_such_lab(scene):
    asked = [
        (role, method, template, body, htmx)
        for method, template, body, _ in LAB_EXPECTATIONS
        if is_of_one_lab(template) or "/card/" in template
        for role, htmx in [
            ("visitor", False),
            ("removed", False),
            ("stranger", True),
            ("moderator", False),
            ("rival", True),
        ]
    ]

    def answers():
        return [likeness(scene.ask(*request, htmx=htmx)) for *request, htmx in asked]

    while_it_exists = answers()
    Lab.objects.get(pk=scene.owner.lab_id).delete()
    assert [
        request for request, one, other in zip(asked, while_it_exists, answers(), strict=True) if one != other
    ] == []


def test_owning_another_lab_opens_nothing_of_this_one(scene):
    """Her lab's number, with this lab's suggestions, comments and members."""
    asked = [
        (method, template, body, htmx)
        for method, template, body, _ in LAB_EXPECTATIONS
        if any(f"{{{name}}}" in f"{template} {body}" for name in ITS_OWN_IDS)
        for htmx in (False, True)
    ]

    def answers():
        rivals = scene.names["rivals_lab"]
        return [likeness(scene.ask("rival", *request, htmx=htmx, lab=rivals)) for *request, htmx in asked]

    mixed = answers()
    Lab.objects.get(pk=scene.owner.lab_id).delete()
    assert [
        request for request, one, other in zip(asked, mixed, answers(), strict=True) if one != other
    ] == []
    assert len(asked) > 50 and DONE not in {outcome for outcome, _ in mixed}


def test_a_refused_form_and_an_answer_in_place_leak_nothing_either(scene):
    with watching() as watch:
        for method, template, body, _ in LAB_EXPECTATIONS:
            if method == "POST":
                scene.ask("owner", method, template, body, htmx=True)
                for name in body:
                    scene.ask("owner", method, template, body | {name: ""})
    assert watch.leaks(scene.canaries) == []


def test_a_crash_is_logged_without_the_secret_in_its_address(scene, monkeypatch):
    monkeypatch.setattr(rate_limits, "for_page", lambda *_: 1 / 0)
    secret_addresses = [
        each[1] for each in LAB_EXPECTATIONS if needs_no_account(each[1]) or "{inv" in each[1]
    ]
    with watching() as watch:
        for template in secret_addresses:
            address = template.format(**scene.names)
            for spelling in (address, address.rstrip("/"), f"{address}typo"):
                Client(raise_request_exception=False).get(spelling)
    assert watch.log.getvalue().count("ZeroDivisionError") >= len(secret_addresses)
    assert watch.leaks(scene.canaries) == []


@pytest.mark.slow
def test_a_hidden_paper_leaves_every_route_of_a_lab(scene):
    def showing():
        return {template for method, template, body, _ in LAB_EXPECTATIONS if shows(method, template, body)}

    def shows(*request):
        return TITLE in all_of(scene.ask("owner", *request))

    Paper.objects.filter(title_text="A sheaf").update(title=TITLE, title_text=TITLE, title_html=TITLE)
    assert {"/labs/{lab}/", "/labs/{lab}/archive.bib", "/shared/{owner_calendar}/meetings.ics"} < showing()
    for paper in Paper.objects.filter(title_text=TITLE):
        set_hidden(paper=paper, hidden=True)
    assert showing() == set()
