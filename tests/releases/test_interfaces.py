"""A program written against a release keeps working."""

import inspect
import json
import re
from functools import reduce
from importlib import import_module
from pathlib import Path

import pytest

from tests.releases import interface
from tests.releases.changes import DROPPED

RELEASES = sorted(found.parent for found in Path(__file__).parent.glob("*/site.json"))
every_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def offered(release, kind):
    return json.loads((release / "interface.json").read_text())[kind]


def test_the_first_release_is_pinned():
    assert "1" in [release.name for release in RELEASES]


@every_release
def test_its_routes_remain(release):
    def shapes(routes):
        """What a view calls a part of the address is its own affair."""
        return {re.sub(r"(?<=[:<])\w+>", ">", route) for route in routes}

    assert shapes(offered(release, "routes")) - shapes(interface.routes()) == set()


@every_release
def test_its_task_names_remain(release):
    assert set(offered(release, "tasks")) - set(interface.tasks()) == set()


@every_release
def test_its_commands_take_the_same_flags(release):
    now = interface.commands()
    for name, flags in offered(release, "commands").items():
        assert set(flags) - set(now[name]) == set(), name


@every_release
def test_its_api_takes_the_same_inputs_and_requires_no_more(release):
    now = interface.operations()
    for name, inputs in offered(release, "operations").items():
        assert {each.rstrip("!") for each in inputs} - {each.rstrip("!") for each in now[name]} == set(), name
        assert {each for each in now[name] if each.endswith("!")} - set(inputs) == set(), name


def takes_every_call(old, new):
    """Whether each call that fits one signature fits another, with its arguments meaning the same."""
    old, new = (inspect.signature(eval(f"lambda {text[1:-1]}: None")) for text in (old, new))
    named = [
        each for each in old.parameters.values() if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
    ]
    for given in (named, [each for each in named if each.default is each.empty]):
        for last_by_place in (inspect.Parameter.POSITIONAL_ONLY, inspect.Parameter.POSITIONAL_OR_KEYWORD):
            by_place = [each.name for each in given if each.kind <= last_by_place]
            try:
                new.bind(*by_place, **{each.name: each.name for each in given if each.name not in by_place})
            except TypeError:
                return False
    in_order = [each.name for each in named if each.kind is each.POSITIONAL_OR_KEYWORD]
    now = [each.name for each in new.parameters.values() if each.kind is each.POSITIONAL_OR_KEYWORD]
    open_ended = {each.kind for each in old.parameters.values() if each not in named}
    return now == in_order + now[len(in_order) :] and open_ended <= {p.kind for p in new.parameters.values()}


def broken_names(module_name, names):
    try:
        module = import_module(module_name)
    except ImportError as error:
        yield f"{module_name}: {error}"
        return
    for name, old in names.items():
        if not {f"{module_name}.{name}", f"{module_name}.{name.partition('.')[0]}"} & DROPPED.keys():
            try:
                new = interface.signature(reduce(getattr, name.split("."), module))
            except AttributeError:
                yield f"{module_name}.{name} is gone"
                continue
            if old and not (new and takes_every_call(old, new)):
                yield f"{module_name}.{name} took {old}, and takes {new}"


@every_release
def test_its_python_names_are_where_they_were_and_take_the_same_calls(release):
    modules = json.loads((release / "python.json").read_text())
    faults = [
        fault for name in modules.keys() - DROPPED.keys() for fault in broken_names(name, modules[name])
    ]
    assert not faults, "\n".join(sorted(faults))


@pytest.mark.parametrize(
    ("new", "fits"),
    [
        ("(a, b=..., *, c)", True),
        ("(a, b=..., d=..., *, c=..., e=...)", True),
        ("(a, b, *, c)", False),
        ("(a, *, b=..., c)", False),
        ("(a, d=..., b=..., *, c)", False),
        ("(z, b=..., *, c)", False),
        ("(a, b=..., *, c, d)", False),
        ("(a, b=...)", False),
    ],
)
def test_a_signature_may_only_gain_optional_arguments(new, fits):
    assert takes_every_call("(a, b=..., *, c)", new) is fits
