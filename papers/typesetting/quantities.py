"""The commands of siunitx, mhchem and the astronomy journals, as Unicode."""

import re
from collections.abc import Callable

from .symbols import NO_BREAK_SPACE, script, to_unicode

_PREFIXES = {
    "atto": "a", "femto": "f", "pico": "p", "nano": "n", "micro": "μ", "milli": "m", "centi": "c",
    "deci": "d", "kilo": "k", "mega": "M", "giga": "G", "tera": "T", "peta": "P",
}  # fmt: skip
_UNITS = {
    "meter": "m", "metre": "m", "second": "s", "gram": "g", "kilogram": "kg", "kelvin": "K", "ampere": "A",
    "mole": "mol", "hertz": "Hz", "newton": "N", "pascal": "Pa", "joule": "J", "watt": "W", "volt": "V",
    "coulomb": "C", "farad": "F", "ohm": "Ω", "siemens": "S", "tesla": "T", "henry": "H", "gauss": "G",
    "celsius": "°C", "degreeCelsius": "°C", "electronvolt": "eV", "percent": "%", "liter": "L",
    "litre": "L", "minute": "min", "hour": "h", "day": "d", "decibel": "dB", "bel": "B", "byte": "B",
    "radian": "rad", "barn": "b", "bar": "bar", "parsec": "pc", "arcsecond": "″", "arcminute": "′",
    "us": "μs", "um": "μm",
}  # fmt: skip
_POWERS_AFTER = {"squared": "²", "cubed": "³"}
_POWERS_BEFORE = {"square": "²", "cubic": "³"}
_UNIT_PART = re.compile(r"\\([A-Za-z]+)|\^\{?(-?\d+)\}?|(\\.|[^\\^\s.~]+|\^)")
_ROMAN = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X"]


def _number(tex: str) -> str:
    text = to_unicode(tex).replace("+-", "±").strip()
    if match := re.fullmatch(r"(.*?)[eE]\+?(-?\d+)", text):
        return (f"{match[1]}×" if match[1] else "") + "10" + script("^", match[2])
    return text


def _unit(tex: str) -> str:
    text = gap = power = ""
    for name, exponent, literal in _UNIT_PART.findall(tex):
        if exponent or name in _POWERS_AFTER:
            text += _POWERS_AFTER.get(name) or script("^", exponent)
        elif name in _POWERS_BEFORE:
            power = _POWERS_BEFORE[name]
        elif name == "per" or literal == "/":
            text, gap = text + "/", ""
        elif name in _PREFIXES or name == "mu":
            text, gap = text + gap + _PREFIXES.get(name, "μ"), ""
        elif unit := _UNITS.get(name) or to_unicode(literal or "\\" + name).strip():
            text += ("" if unit[0] == "/" else gap) + unit + power
            gap, power = "" if unit[-1] == "/" else NO_BREAK_SPACE, ""
    return text


def _quantity(number: str, unit: str) -> str:
    unit = _unit(unit)
    return _number(number) + ("" if unit in ("", "%", "°", "″", "′") else NO_BREAK_SPACE) + unit


def _chemical(tex: str) -> str:
    text = to_unicode(tex).replace("<=>", "⇌").replace("->", "→")
    text = re.sub(r"\^(\d*[+-]|\d+)|(?<=[\w)\]])([+-])(?!\S)", lambda m: script("^", m[1] or m[2]), text)
    return re.sub(r"(?<=[A-Za-z)\]])_?([0-9]+)", lambda m: script("_", m[1]), text)


def _roman(number: str) -> str:
    number = number.strip()
    return _ROMAN[int(number) - 1] if re.fullmatch("[1-9]|10", number) else to_unicode(number).upper()


def _code_point(number: str) -> str:
    match = re.fullmatch(r"0?x([0-9A-Fa-f]{1,5})|([0-9]{1,6})", number.strip())
    character = chr(int(match[1], 16) if match[1] else int(match[2])) if match else ""
    if character.isspace():
        return " "
    return character if character and character.isprintable() else to_unicode(number)


# Each command's number of arguments, and what it makes of them.
QUANTITIES: dict[str, tuple[int, Callable[..., str]]] = {
    **dict.fromkeys(["SI", "qty"], (2, _quantity)),
    **dict.fromkeys(["si", "unit"], (1, _unit)),
    **dict.fromkeys(["ce", "ch"], (1, _chemical)),
    **dict.fromkeys(
        ["SIrange", "qtyrange"], (3, lambda low, high, unit: f"{_number(low)}–{_quantity(high, unit)}")
    ),
    "num": (1, _number),
    "numrange": (2, lambda low, high: f"{_number(low)}–{_number(high)}"),
    "ang": (1, lambda angle: _number(angle) + "°"),
    "ion": (2, lambda element, stage: to_unicode(element) + NO_BREAK_SPACE + _roman(stage)),
    "unicode": (1, _code_point),
}
