from collections.abc import Callable
from datetime import date
from functools import lru_cache, wraps
from typing import Any

from django.conf import settings
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from accounts import rate_limits
from papers.caching import cache_for_visitors, remember
from papers.edition import Topic
from papers.listings import PAGE_SIZE, Card, papers_by_key
from papers.phrases import asking, pictures
from papers.phrases.charts import Chart, span_name
from papers.phrases.counting import keys_counted
from papers.phrases.days import charted_days
from papers.phrases.drawing import drawn_lines
from papers.phrases.examples import examples
from papers.phrases.forms import DaysForm
from papers.phrases.questions import Question, typed_phrases
from papers.phrases.subjects import choices
from papers.scopes import UnknownSubject
from papers.search.cards import COLUMNS
from papers.search.errors import InvalidQuery
from papers.search.phrase_counts import is_reindexing
from papers.search.query import parse_query
from papers.taxonomy import Subject
from peerrev.core.spreadsheets import csv_download

View = Callable[[HttpRequest], HttpResponse]


def _asked(view: Callable[[HttpRequest, Question], HttpResponse]) -> View:
    """Reads the question from the address. One that cannot be read gets the form back, with the reason."""

    @wraps(view)
    def reading(request: HttpRequest) -> HttpResponse:
        try:
            return view(request, Question.read(request.GET))
        except (InvalidQuery, UnknownSubject) as error:
            field = "in" if isinstance(error, UnknownSubject) else "q"
            return _page(request, {"refusal": str(error), "refused": field}, status=400)

    return reading


@require_safe
@cache_for_visitors  # on every topic, since the page's frame shows the market
def phrases(request: HttpRequest) -> HttpResponse:
    return _chart_page(request) if typed_phrases(request.GET) else _page(request, {"examples": examples()})


@_asked
def _chart_page(request: HttpRequest, question: Question) -> HttpResponse:
    asking.charge_for(question.phrases, request)
    context: dict[str, Any] = {"question": question, "typed": question.title, "query": question.search}
    if chart := question.chart():
        lines = drawn_lines(chart, question)
        context |= {
            "chart": chart,
            "lines": lines,
            "rows": list(zip(*(line.dots for line in lines), strict=True))[::-1],
            "estimated": _estimated_span(chart),
            "left_out": sum(day >= question.first_day() for day in charted_days().left_out),
            "is_reindexing": remember("is reindexing", is_reindexing, depends_on=[Topic.PAPERS]),
            "picture_path": question.address("phrases-preview"),
            "csv_address": question.address("phrases-csv"),
            "address": settings.PUBLIC_URL + question.address(),
            # The day makes it a new address, or chat programs would go on showing the picture that they have.
            "picture": settings.PUBLIC_URL + question.address("phrases-preview", on=chart.days[-1]),
        }
    return _page(request, context)


def _page(request: HttpRequest, context: dict[str, Any], status: int = 200) -> HttpResponse:
    try:
        subject = asking.read_subject(request.GET.get("in", ""))
    except UnknownSubject:
        subject = None
    form = {"typed": typed_phrases(request.GET), "subject": subject, "menu": _menu(subject)}
    return render(request, "phrases/phrases.html", form | context, status=status)


@lru_cache(maxsize=256)  # its 170 options would take longer than the chart
def _menu(subject: Subject | None) -> str:
    return render_to_string("phrases/_subjects.html", {"subject": subject, "choices": choices(subject)})


def _estimated_span(chart: Chart) -> str:
    days = set(charted_days().estimated).intersection(chart.days)
    return span_name(min(days), max(days)) if days else ""


@require_safe
@cache_for_visitors
@_asked
def papers(request: HttpRequest, question: Question) -> HttpResponse:
    """The papers behind one point."""
    phrase = asking.read_one_phrase(typed_phrases(request.GET))
    since, until = DaysForm(request.GET).days()
    asking.charge_for([phrase], request)
    keys = keys_counted(phrase, question.subject, since or date.min, until or date.max)
    page = Paginator(keys, PAGE_SIZE).get_page(request.GET.get("page"))
    found = papers_by_key(list(page), columns=COLUMNS)
    context = {
        "question": question,
        "query": question.search,
        "shown_query": parse_query(phrase.query),
        "span": since and until and span_name(since, until),
        "page": page,
        "cards": [Card.of(found[key]) for key in page],
    }
    return render(request, "phrases/papers.html", context)


@require_safe
@_asked
def spreadsheet(request: HttpRequest, question: Question) -> HttpResponse:
    asking.charge_for(question.phrases, request)
    estimated, code = set(charted_days().estimated), question.subject.code if question.subject else "all"
    return csv_download(
        f"phrases-{slugify(question.title)[:60]}.csv",
        ["day", "phrase", "in", "papers", "of", "per_1000", "day_is_estimated"],
        (
            [day, name, code, using, of, round(1000 * using / of, 3) if of else "", int(day in estimated)]
            for name, points in question.counts().items()
            for day, using, of in points
        ),
    )


@require_safe
@_asked
def preview(request: HttpRequest, question: Question) -> HttpResponse:
    def draw() -> bytes:
        asking.charge_for(question.phrases, request)
        rate_limits.charge(asking.PICTURES, request)
        chart = question.chart()
        note = f"{chart.span} · The bands show how far chance reaches" if chart else "No papers yet"
        if chart and _estimated_span(chart):
            note = f"{chart.span}, with estimated days · The bands show chance"
        whose = "invented papers" if settings.SAMPLE else "new papers"
        subtitle = f"Abstracts that say it, per 1,000 {whose} in {question.place}"
        return pictures.picture_of(chart, title=question.title, subtitle=subtitle, note=note)

    key = ("phrases preview", question.address())
    return pictures.picture_response(remember(key, draw, weight=pictures.WEIGHT, depends_on=[Topic.PAPERS]))


@require_safe
def small_chart(request: HttpRequest) -> HttpResponse:
    """For the search page, which keeps its plain link if this has nothing to add."""
    try:
        question = Question.read(request.GET)
        rate_limits.charge(asking.SMALL_CHARTS, request)
    except (InvalidQuery, UnknownSubject, rate_limits.OverLimit):
        return HttpResponse(status=204)
    chart = question.chart() if len(question.phrases) == 1 else None
    if not chart:
        return HttpResponse(status=204)
    return render(
        request, "phrases/_small_chart.html", {"chart": chart, "lines": drawn_lines(chart, question)}
    )
