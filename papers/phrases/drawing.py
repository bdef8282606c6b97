"""A chart as the texts that its templates print, which is much quicker than filters on each point."""

from dataclasses import dataclass
from functools import cached_property

from papers.phrases.charts import Chart, Line, Mark, span_name
from papers.phrases.findings import show_rate
from papers.phrases.questions import Question


@dataclass(frozen=True)
class Dot:
    x: str
    y: str
    when: str
    rate: str
    counts: str
    address: str  # of its papers, if it has any


@dataclass(frozen=True)
class DrawnLine:
    number: int  # picks its colour, dashes and shape
    line: Line
    path: str
    band: str
    dots: list[Dot]
    address: str

    @cached_property
    def shape(self) -> str:
        return f"#shape-{self.number}"

    @property
    def thirds(self) -> list[str]:
        return [show_rate(third.per_thousand) for third in self.line.finding.thirds]


def drawn_lines(chart: Chart, question: Question) -> list[DrawnLine]:
    drawn = []
    for number, (line, phrase) in enumerate(zip(chart.lines, question.phrases, strict=True), 1):
        papers = question.about(phrase).address("phrase-papers", range="")
        path = "".join(_through([(mark.x, mark.y) for mark in run]) for run in line.runs)
        band = "".join(f"{_through(band_outline(run))}z" for run in line.runs)
        whole = f"{papers}&since={chart.days[0]}&until={chart.days[-1]}"
        drawn.append(DrawnLine(number, line, path, band, [_dot(mark, papers) for mark in line.marks], whole))
    return drawn


def band_outline(run: list[Mark]) -> list[tuple[float, float]]:
    if len(run) == 1:  # a lone point's band is a bar
        run = [run[0]._replace(x=run[0].x + side) for side in (-1, 1)]
    return [(mark.x, mark.band_top) for mark in run] + [(mark.x, mark.band_bottom) for mark in reversed(run)]


def _through(places: list[tuple[float, float]]) -> str:
    return "M" + " ".join(f"{x:.1f},{y:.1f}" for x, y in places)


def _dot(mark: Mark, papers: str) -> Dot:
    period = mark.period
    return Dot(
        f"{mark.x:.1f}%",
        f"{mark.y:.1f}%",
        span_name(period.first, period.last),
        show_rate(period.per_thousand),
        f"{period.papers:,} of {period.of:,}",
        f"{papers}&since={period.first}&until={period.last}" if period.papers else "",
    )
