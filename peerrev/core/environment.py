"""Reading settings from the environment. An empty one is unset, and a bad one stops the process in a line."""

import math
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

T = TypeVar("T")


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def read(name: str, parse: Callable[[str], T], default: str, wanted: str) -> T:
    try:
        return parse(text(name, default))
    except (ValueError, KeyError, ImproperlyConfigured):
        shown = "" if name.endswith("_URL") else f", not {text(name)!r}"  # an address may hold a password
        raise SystemExit(f"{name} must be {wanted}{shown}.") from None


def flag(name: str) -> bool:
    answers = {"1": True, "true": True, "yes": True, "on": True}
    answers |= {"0": False, "false": False, "no": False, "off": False}
    return read(name, lambda value: answers[value.lower()], "0", "1 or 0")


def choice(name: str, choices: list[str], default: str) -> str:
    return read(name, lambda value: choices[choices.index(value.lower())], default, " or ".join(choices))


def number(name: str, default: int) -> float:
    return read(name, lambda value: _not_negative(float(value)), str(default), "a number, 0 or more")


def count(name: str, default: int) -> int:
    return int(read(name, lambda value: _not_negative(int(value)), str(default), "a whole number, 0 or more"))


def address(name: str, schemes: tuple[str, ...], *, default: str = "", example: str = "") -> str:
    wanted = f"an address like {example or default}"
    return read(name, lambda value: value and _address(value, schemes), default, wanted)


def folder(name: str, default: str, *, inside: str = "") -> Path:
    """Made if need be, for its owner alone."""
    path = Path(text(name, default)).expanduser().resolve()
    try:
        for each in (path, path / inside):
            each.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise SystemExit(f"{name} must be a folder, but {path} cannot be made: {error.strerror}.") from None
    if not os.access(path / inside, os.W_OK):
        raise SystemExit(f"{name} must be a folder that this user can write to, not {path}.")
    return path / inside


def origin(value: str) -> str:
    """As browsers write it, since forms are checked against it. The site cannot be served under a path."""
    parts = urlsplit(_address(value, ("http", "https")).lower())
    if parts.path.strip("/") or parts.query or parts.fragment or "@" in parts.netloc:
        raise ValueError
    return f"{parts.scheme}://{parts.netloc}".removesuffix(":443" if parts.scheme == "https" else ":80")


def database(value: str) -> dict[str, Any]:
    if not value.startswith(("postgres://", "postgresql://", "sqlite:///")):
        raise ValueError
    config: dict[str, Any] = environ.Env.db_url_config(value)
    if not config.get("NAME"):
        raise ValueError
    return config


def mail(value: str) -> dict[str, Any]:
    return dict(environ.Env.email_url_config(value))


def _address(value: str, schemes: tuple[str, ...]) -> str:
    parts = urlsplit(value)
    if parts.scheme not in schemes or not parts.hostname or parts.port == 0 or " " in value:
        raise ValueError
    return value


def _not_negative(value: float) -> float:
    if not 0 <= value < math.inf:
        raise ValueError
    return value
