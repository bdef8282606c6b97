"""Typesets listing files and prints the rates, the speed and the commonest failures.

    python -m benchmarks.typesetting LISTING.jsonl[.gz] ...

Each line of a file is a paper with a `title`, an `abstract` and `authors`. The exit status is 1 if a
target is missed. Without files, only the growth of time with length is measured.
"""

import argparse
import gc
import gzip
import html
import json
import re
import sys
import time
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import fromstring

from papers.typesetting import split_authors, typeset, typeset_names
from papers.typesetting.maths import Unrenderable, render_or_raise
from papers.typesetting.separation import Maths, separate

Paper = dict[str, Any]

AWKWARD_UNITS = [
    "$", "{", "}", "\\", "$x$ ", "$1 ", "$$a", "{}", "\\emph{", "\\it ", "\\(", "\\[", "\\begin{equation}",
    "$\\text{", "\\url{", "\\href{a}", "\\cite[", "\\sqrt{", "\\'", "^{a", "~", "`", "**a", "http://", "www.",
    "a@", "a.com/", "&amp;", "\n ", ".  ", "(", "a, ", "a (b) ", " and ", "a$x$", "$" + "(" * 100 + "$ ",
]  # fmt: skip


def read_papers(paths: list[Path]) -> Iterator[Paper]:
    for path in paths:
        with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
            yield from (json.loads(line) for line in lines if line.strip())


def letters(text: str) -> str:
    """Without accents, so that a word is found however its accents were typed."""
    return "".join(c for c in unicodedata.normalize("NFKD", text) if unicodedata.category(c) != "Mn")


def lost_words(source: str, markup: str) -> list[str]:
    """The words of the source that the page lacks, counting repeats. Shares no code with the typesetter.

    A word is three or more letters that are not a command's name, a setting or a link's target. Words
    between dollar signs count too, so prose that is mistaken for a formula and run together is found out.
    """
    source = re.sub(
        r"\\(?:begin|end)\{\w+\*?\}(?:\{[lcr|]+\})?|\\(?:label|color|textcolor|[hv]space|unicode|hyperlink)\{[^{}]*\}"
        r"|\\href ?\{[^{}]*\}(?= ?\{)|\\[bkrctd]\{[a-z]{2,}\}|\\ion\{\w+\}\{\w+\}|&\w+;"
        r"|(?<=[a-z])\[[\w -]+=[^][]*\](?=\{)",
        " ",
        source,
    )
    wanted = Counter(re.findall(r"[A-Za-z]{3,}", letters(re.sub(r"\\[A-Za-z]+", " ", source))))
    page = letters(html.unescape(re.sub(r"<[^>]*>", "", markup)))
    lost = [word for word, count in wanted.items() if page.count(word) < count]
    # Ordinary words side by side must still be words, with a space between them.
    spaced = " ".join(page.split())
    return lost + [
        run for run in re.findall(r"(?<= )[a-z]{3,} [a-z]{3,} [a-z]{3,}(?= )", source) if run not in spaced
    ]


def stray_markup(source: str, markup: str) -> str | None:
    """The first backslash or dollar sign on the page, unless it was escaped or stands by an amount."""
    page = "".join(fromstring(f"<p>{markup}</p>").itertext())
    dollars = [
        m
        for m in re.finditer(r"\$", page)
        if not re.search(r"\$ ?\d|\d ?\$", page[max(0, m.start() - 2) : m.end() + 2])
    ]
    stray = re.search(r"\\", page) or (dollars[0] if len(dollars) > source.count("\\$") else None)
    return page[max(0, stray.start() - 25) : stray.end() + 35] if stray else None


def names_of(paper: Paper) -> list[str]:
    authors = paper["authors"]
    return split_authors(authors) if isinstance(authors, str) else typeset_names(authors)


def report(title: str, counts: Counter[str], top: int) -> None:
    if counts:
        print(f"\n{title}")
        for text, count in counts.most_common(top):
            print(f"{count:6}  {text}")


def measure_listings(papers: list[Paper], top: int) -> bool:
    exceptions: Counter[str] = Counter()
    results = []
    gc.freeze()  # or every collection would walk the whole corpus, and count as typesetting
    started = time.process_time()
    for paper in papers:
        try:
            results.append(
                (paper, typeset(paper["title"], links=False), typeset(paper["abstract"]), names_of(paper))
            )
        except Exception as error:
            exceptions[f"{paper.get('id')}: {error!r}"] += 1
    seconds = time.process_time() - started

    losses, strays, refusals, private, odd_names = (Counter[str]() for _ in range(5))
    formulas = by_name = 0
    for paper, title, abstract, names in results:
        if lost := lost_words(paper["title"], title.html) + lost_words(paper["abstract"], abstract.html):
            losses[f"{paper.get('id')}: {', '.join(lost[:8])}"] += 1
        if stray := stray_markup(paper["abstract"], abstract.html):
            strays[f"{paper.get('id')}: {stray}"] += 1
        odd_names.update(name for name in names if re.search(r"[\\{}$~,]", name))
        for source in (paper["title"], paper["abstract"]):
            for inset in separate(" ".join(source.split()))[1].values():
                if isinstance(inset, Maths):
                    formulas += 1
                    try:
                        macros = render_or_raise(inset.tex, inset.display).private_macros
                    except Unrenderable as error:
                        refusals[f"{error}  {inset.typed[:90]}"] += 1
                    else:
                        by_name += bool(macros)
                        private.update({f"\\{name}" for name in macros})

    shown = 1 - refusals.total() / max(formulas, 1)
    rendered = shown - by_name / max(formulas, 1)
    stray_rate = strays.total() / len(papers)
    print(
        f"{len(papers):,} papers, {formulas:,} formulas, {seconds / len(papers) * 1e6:.0f} µs of CPU a paper"
    )
    print(f"exceptions                      {exceptions.total():8}  (target 0)")
    print(f"papers that lose a word         {losses.total():8}  (target 0)")
    print(f"formulas truly rendered         {rendered:8.2%}  (target 99.3%)")
    print(f"with private macros by name     {shown:8.2%}  (target 99.9%)")
    print(f"abstracts with stray markup     {stray_rate:8.2%}  (target under 0.2%)")
    report("Exceptions", exceptions, top)
    report("Lost words", losses, top)
    report("Formulas shown as typed", refusals, top)
    report("Private macros", private, top)
    report("Stray markup", strays, top)
    report("Names with markup left", odd_names, top)
    return not exceptions and not losses and rendered >= 0.993 and shown >= 0.999 and stray_rate < 0.002


def best_time(function: Callable[[str], object], source: str) -> float:
    times = []
    for _ in range(3):
        started = time.process_time()
        function(source)
        times.append(time.process_time() - started)
    return min(times)


def measure_growth() -> bool:
    """Eight times the text takes 8 times as long if time is linear, and 64 times if it is quadratic."""
    rows = []
    for function in (typeset, split_authors):
        for unit in AWKWARD_UNITS:
            short, long = (best_time(function, unit * (length // len(unit))) for length in (5_000, 40_000))
            rows.append((long / max(short, 1e-4), long, f"{function.__name__} of {unit[:20]!r}"))
    growth, _, name = max(rows)
    _, seconds, slowest = max(rows, key=lambda row: row[1])
    print(f"\nFrom 5,000 to 40,000 characters, time grows at most {growth:.1f} times ({name}; linear is 8).")
    print(f"The slowest 40,000 characters take {seconds * 1000:.0f} ms ({slowest}).")
    return growth < 22  # midway between the two, as timings are noisy


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--top", type=int, default=10, help="how many failures of each kind to print")
    options = parser.parse_args()
    papers = list(read_papers(options.files))
    met = measure_listings(papers, options.top) if papers else True
    return 0 if measure_growth() and met else 1


if __name__ == "__main__":
    sys.exit(main())
