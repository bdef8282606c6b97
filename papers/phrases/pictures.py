"""A chart as a PNG, for the previews of links. Chat programs show no SVG, and agree on 1200 by 630."""

import io
import math
import unicodedata
from functools import cache
from itertools import groupby, pairwise

from django.contrib.staticfiles import finders
from django.http import HttpResponse
from PIL import Image, ImageDraw, ImageFont

from papers.phrases.charts import Chart, Line
from papers.phrases.drawing import band_outline

WIDTH, HEIGHT = 1200, 630
KEPT_FOR = 3600  # seconds
WEIGHT = 15  # in the page cache

Place = tuple[float, float]

_SCALE = 2  # drawn larger and shrunk, since Pillow does not smooth lines
_LEFT, _RIGHT, _TOP, _BOTTOM, _MARGIN = 125, 1140, 235, 520, 60
_PAPER, _INK, _QUIET, _RULE = "#fbf8f1", "#1d1b17", "#665f50", "#e2dccd"
# As in phrases.css and phrases/_shapes.html: a colour, dashes, and a shape's corners and turn.
_STYLES = [
    ("#0f5c4d", (1000, 0), 24, 0),
    ("#b4500f", (16, 9), 4, 0),
    ("#2a5db0", (4, 7), 3, 0),
    ("#93388c", (20, 7, 4, 7), 4, 45),
    ("#4a463d", (8, 8), 3, 180),
]


def picture_response(png: bytes) -> HttpResponse:
    return HttpResponse(png, content_type="image/png", headers={"Cache-Control": f"max-age={KEPT_FOR}"})


def picture_of(chart: Chart | None, *, title: str, subtitle: str, note: str) -> bytes:
    image = Image.new("RGB", (WIDTH * _SCALE, HEIGHT * _SCALE), _PAPER)
    pen = ImageDraw.Draw(image, "RGBA")
    room = WIDTH - 2 * _MARGIN
    size = next((size for size in (60, 50) if _length(title, size) <= room), 42)
    _write(pen, (_MARGIN, 92), _cut(title, size, room), size, _INK)
    _write(pen, (_MARGIN, 145), _cut(subtitle, 30, room), 30, _QUIET)
    _write(pen, (_MARGIN, 602), _cut(note, 24, room - 210), 24, _QUIET)
    _write(pen, (WIDTH - _MARGIN, 602), "Peer Revenue", 30, _INK, align=1)
    if chart:
        _draw_axes(pen, chart)
        for number, line in enumerate(chart.lines):
            _draw_line(pen, line, number)
        if chart.level:
            start, end = _in_plot(0, chart.level.at), _in_plot(100, chart.level.at)
            _stroke(pen, [start, end], 1)
            _write(pen, (end[0], 200), f"The line: {chart.level.label}", 26, _STYLES[1][0], align=1)
        if len(chart.lines) > 1:
            _draw_key(pen, chart)
    png = io.BytesIO()
    image.reduce(_SCALE).save(png, "PNG", compress_level=3)
    return png.getvalue()


def _draw_axes(pen: ImageDraw.ImageDraw, chart: Chart) -> None:
    for tick in chart.value_ticks:
        start, end = _in_plot(0, tick.at), _in_plot(100, tick.at)
        pen.line(_scaled(start, end), _QUIET if tick.label == "0" else _RULE, 2 * _SCALE)
        _write(pen, (start[0] - 12, start[1] + 8), tick.label, 24, _QUIET, align=1)
    for tick in chart.date_ticks:
        _write(pen, (_in_plot(tick.at, 0)[0], _BOTTOM + 32), tick.label, 24, _QUIET, align=0.5)


def _draw_line(pen: ImageDraw.ImageDraw, line: Line, number: int) -> None:
    for run in line.runs:
        pen.polygon(_scaled(*(_in_plot(*place) for place in band_outline(run))), f"{_STYLES[number][0]}22")
        places = [_in_plot(mark.x, mark.y) for mark in run]
        _stroke(pen, places, number)
        for place in places[:: -(len(line.marks) // 12 + 1)]:
            _shape(pen, place, number)


def _draw_key(pen: ImageDraw.ImageDraw, chart: Chart) -> None:
    left, sample = float(_MARGIN), 64
    for number, line in enumerate(chart.lines):
        room = (WIDTH - _MARGIN - left) / (len(chart.lines) - number) - sample - 24
        fits = sum(_length(each.name, 26) + sample + 32 for each in chart.lines) <= WIDTH - 2 * _MARGIN
        name = line.name if fits else _cut(line.name, 26, room)
        _stroke(pen, [(left, 190), (left + sample, 190)], number)
        _shape(pen, (left + sample / 2, 190), number)
        _write(pen, (left + sample + 8, 198), name, 26, _INK)
        left += sample + _length(name, 26) + 32


def _stroke(pen: ImageDraw.ImageDraw, places: list[Place], number: int) -> None:
    """Pillow has no dashes, so this steps along the line and dabs where the pattern has ink."""
    colour, dashes, _, _ = _STYLES[number]
    has_ink = [index % 2 == 0 for index, length in enumerate(dashes) for _ in range(length)]
    steps = [
        (a[0] + (b[0] - a[0]) * step / length, a[1] + (b[1] - a[1]) * step / length)
        for a, b in pairwise(places)
        for length in [max(round(math.dist(a, b)), 1)]
        for step in range(length)
    ]
    for index, place in enumerate(_scaled(*steps)):
        if has_ink[index % len(has_ink)]:
            pen.circle(place, 2 * _SCALE, colour)


def _shape(pen: ImageDraw.ImageDraw, place: Place, number: int) -> None:
    colour, _, corners, turn = _STYLES[number]
    pen.regular_polygon((*_scaled(place)[0], (7 + 12 / corners) * _SCALE), corners, turn, colour)


def _in_plot(x: float, y: float) -> Place:
    return _LEFT + (_RIGHT - _LEFT) * x / 100, _TOP + (_BOTTOM - _TOP) * y / 100


def _scaled(*places: Place) -> list[Place]:
    return [(x * _SCALE, y * _SCALE) for x, y in places]


def _write(pen: ImageDraw.ImageDraw, at: Place, text: str, size: int, colour: str, align: float = 0) -> None:
    [(x, y)] = _scaled((at[0] - align * _length(text, size), at[1]))
    for part, font in _in_fonts(text, size):
        pen.text((x, y), part, colour, font, anchor="ls")
        x += font.getlength(part)


def _length(text: str, size: int) -> float:
    return sum(font.getlength(part) for part, font in _in_fonts(text, size)) / _SCALE


def _cut(text: str, size: int, room: float) -> str:
    while (length := _length(text, size)) > room and len(text) > 2:
        text = f"{text[: min(int(len(text) * room / length), len(text) - 2)].rstrip()}…"
    return text


def _in_fonts(text: str, size: int) -> list[tuple[str, ImageFont.FreeTypeFont]]:
    runs = groupby(unicodedata.normalize("NFC", text), _face_of)
    return [("".join(letters), _font(face, size)) for face, letters in runs]


def _face_of(letter: str) -> str:
    """The site's font comes in parts: see fonts.css."""
    if letter <= "ÿ" or "\u2000" <= letter <= "\u206f" or letter in "ıŒœ":
        return "text-latin-normal"
    if letter <= "\u02ff":
        return "text-latin-ext-normal"
    if "\u1ea0" <= letter <= "\u1ef9":
        return "text-vietnamese-normal"
    return "text-greek-normal" if "\u0370" <= letter <= "\u03ff" else "math"


@cache
def _font(face: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(str(finders.find(f"fonts/stix-two-{face}.woff2")), size * _SCALE)
