"""A phrase's chart in its home archive, with the house's line across it."""

from datetime import date
from decimal import Decimal
from typing import Any

from market.calls.lines import HISTORY
from papers import taxonomy
from papers.phrases.charts import Chart, chart_of
from papers.phrases.counting import points_of
from papers.phrases.drawing import drawn_lines
from papers.phrases.points import Point
from papers.phrases.questions import Question
from papers.search.phrases import AbstractPhrase


def question_about(phrase: AbstractPhrase, archive: str) -> Question:
    return Question([phrase], taxonomy.subject(archive))


def history_of(question: Question, *, through: date) -> list[Point]:
    points = points_of(question.phrases[0], question.subject)
    return [point for point in points if point.day <= through][-HISTORY:]


def chart_with_line(question: Question, line: Decimal, *, through: date = date.max) -> Chart | None:
    return chart_of({question.title: history_of(question, through=through)}, level=float(line))


def chart_context(
    question: Question, line: Decimal, *, through: date = date.max, called: date = date.max
) -> dict[str, Any]:
    """For calls/_chart.html."""
    chart = chart_with_line(question, line, through=through)
    return {
        "question": question,
        "chart": chart,
        "lines": drawn_lines(chart, question) if chart else [],
        "called_at": chart.place_after(called) if chart else None,
    }
