"""What the code on the path offers to other programs. Making a release's folder and testing it both ask."""

import inspect
import pkgutil
from enum import Enum
from importlib import import_module

from django.conf import settings
from django.core.management import get_commands, load_command_class
from django.db.models import Model
from django.forms import BaseForm
from django.urls import URLResolver, get_resolver
from drf_spectacular.generators import SchemaGenerator

PACKAGES = ("accounts", "market", "papers", "peerrev")
# What is in these is offered as routes and commands, not by name.
WIRING = {"admin", "api", "apps", "management", "middleware", "migrations", "templatetags", "urls", "views"}


def patterns(resolver=None, prefix=""):
    for entry in (resolver or get_resolver()).url_patterns:
        route = prefix + str(entry.pattern).removeprefix("^")
        yield from patterns(entry, route) if isinstance(entry, URLResolver) else [(route, entry)]


def routes():
    return sorted({route for route, _ in patterns()})


def commands():
    """Each of the project's commands, with its flags and the names of its other arguments."""
    found = {}
    for name, app in sorted(get_commands().items()):
        if app.startswith(PACKAGES):
            actions = load_command_class(app, name).create_parser("peerrev", name)._actions
            found[name] = [flag for action in actions for flag in action.option_strings or [action.dest]]
    return found


def tasks():
    from peerrev.celery import app

    app.loader.import_default_modules()
    return sorted(name for name in app.tasks if name.startswith(PACKAGES))


def operations():
    """Each method of each API route, with its parameters and body fields. A required one ends in `!`."""
    schema, found = SchemaGenerator().get_schema(public=True), {}
    for path, methods in schema["paths"].items():
        for method, operation in methods.items():
            inputs = {each["name"]: each.get("required") for each in operation.get("parameters", [])}
            for content in operation.get("requestBody", {}).get("content", {}).values():
                body = content["schema"]
                if "$ref" in body:
                    body = schema["components"]["schemas"][body["$ref"].rpartition("/")[2]]
                inputs |= {name: name in body.get("required", []) for name in body.get("properties", {})}
            found[f"{method.upper()} {path}"] = sorted(n + "!" * bool(needed) for n, needed in inputs.items())
    return found


def python_names():
    """Every module, with the signature of each function, class and method that it offers by name."""
    found = list(PACKAGES)
    for package in PACKAGES:
        found += [each.name for each in pkgutil.walk_packages(import_module(package).__path__, f"{package}.")]
    views = {entry.callback for _, entry in patterns()}
    return {name: _names_in(name, views) for name in sorted(found) if not name.endswith("__main__")}


def _names_in(module_name, views):
    if WIRING & set(module_name.split(".")):
        return {}
    module, names = import_module(module_name), {}
    for name, thing in sorted(vars(module).items()):
        is_own = callable(thing) and getattr(thing, "__module__", None) == module_name
        if name.startswith("_") or not (is_own or name in getattr(module, "__all__", ())):
            continue
        is_form = inspect.isclass(thing) and issubclass(thing, BaseForm)
        if is_form or (is_own and thing in views) or f"{module_name}.{name}" in settings.MIDDLEWARE:
            continue
        names[name] = signature(thing)
        if is_own and inspect.isclass(thing):
            names |= {f"{name}.{each}": signature(getattr(thing, each)) for each in _members(thing)}
    return names


def _members(cls):
    if issubclass(cls, Enum):
        return list(cls.__members__)
    written = [
        name
        for name, member in vars(cls).items()
        if not name.startswith("_")
        and (inspect.isfunction(member) or isinstance(member, property | classmethod | staticmethod))
    ]
    return sorted(written + [field.name for field in cls._meta.fields] if issubclass(cls, Model) else written)


def signature(thing):
    """Without types or the values of defaults, like `(a, *, b=...)`. None for what has no signature."""
    if not callable(thing) or (inspect.isclass(thing) and issubclass(thing, Enum | Model)):
        return None
    try:
        parameters = inspect.signature(thing).parameters.values()
    except ValueError:  # a class that takes what a built-in one does
        return None
    bare = [
        p.replace(annotation=p.empty, default=p.empty if p.default is p.empty else ...) for p in parameters
    ]
    return str(inspect.Signature(bare)).replace("Ellipsis", "...")
