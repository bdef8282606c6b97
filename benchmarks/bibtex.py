"""Compile the BibTeX of every stored paper, and of hostile ones, with real TeX.

    PEERREV_DATA_DIR=… python -m benchmarks.bibtex [--limit N] [--abstracts-as-titles]

It needs pdflatex and bibtex (Debian: texlive-latex-base), runs them without shell escape, and only reads the
database. It exits with 1 on any error or warning of BibTeX's, error of LaTeX's, or missing reference.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "peerrev.settings")
django.setup()

from papers.library.bibtex import bibliography, citation_key  # noqa: E402
from papers.models import Paper  # noqa: E402
from tests.support.hostile_papers import hostile_papers  # noqa: E402

BATCH = 600  # with many more, plainnat runs out of letters for one surname's papers of one year
# The preamble, the bibliography's style, and the command that cites.
DOCUMENTS = {
    "plain, no packages": ("", "plain", r"\nocite"),
    "plainnat, natbib alone": (r"\usepackage{natbib}", "plainnat", r"\citet"),
    "alpha, T1 and AMS": (r"\usepackage[T1]{fontenc}\usepackage{amsmath,amssymb}", "alpha", r"\cite"),
}


def faults_in(papers: list[Paper], preamble: str, style: str, cite: str) -> list[str]:
    citations = "".join(f"{cite}{{{citation_key(paper)}}}\\par\n" for paper in papers)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "papers.bib").write_text(bibliography((paper, "") for paper in papers), encoding="utf-8")
        (folder / "check.tex").write_text(
            f"\\documentclass{{article}}{preamble}\n\\begin{{document}}\n{citations}"
            f"\\bibliographystyle{{{style}}}\\bibliography{{papers}}\n\\end{{document}}\n"
        )
        latex = ["pdflatex", "-no-shell-escape", "-interaction=batchmode", "check"]
        faults = []
        for command in (latex, ["bibtex", "-terse", "check"], latex, latex):
            done = subprocess.run(command, cwd=folder, capture_output=True, errors="replace", timeout=600)
            if command is latex:
                log = (folder / "check.log").read_text(errors="replace")
                faults += re.findall(r"^! .*(?:\n.*){0,9}?\nl\.\d+.*|^! .*|^Missing character.*", log, re.M)
            else:
                faults += done.stdout.splitlines()
            if done.returncode:
                return [*faults, f"{command[0]} exited with {done.returncode}"]
        faults += re.findall(r"Citation .* undefined", log)
        references = (folder / "check.bbl").read_text(errors="replace").count(r"\bibitem")
        return faults + ([f"{references} references for {len(papers)}"] if references != len(papers) else [])


def batches(limit: int | None, abstracts: bool) -> Iterator[list[Paper]]:
    papers = Paper.objects.order_by("-id")[:limit].iterator()
    while batch := list(islice(papers, BATCH)):
        if abstracts:
            for paper in batch:
                paper.title_html = paper.abstract_html
        yield batch


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--limit", type=int, help="only this many of the newest papers")
    parser.add_argument(
        "--abstracts-as-titles", action="store_true", help="a harder check: abstracts hold far more maths"
    )
    options = parser.parse_args()
    keys: list[str] = []
    faults = with_preamble = with_unicode_only = 0
    hostile = hostile_papers()
    for batch in [hostile, *batches(options.limit, options.abstracts_as_titles)]:
        for name, document in DOCUMENTS.items():
            for fault in faults_in(batch, *document):
                faults += 1
                print(f"{name}, from {batch[0]}: {fault}", flush=True)
        if batch is not hostile:
            keys += map(citation_key, batch)
            entries = [bibliography([(paper, "")]) for paper in batch]
            with_preamble += sum("@preamble" in entry for entry in entries)
            with_unicode_only += sum(r"\unicodeonly" in entry for entry in entries)
    distinct = len({key.lower() for key in keys})
    print(f"{len(keys):,} stored papers ({distinct:,} distinct keys) and {len(hostile)} hostile ones")
    print(f"{with_preamble:,} stored need a preamble; {with_unicode_only:,} hold what pdfLaTeX cannot set")
    print(f"{faults:,} faults in {len(DOCUMENTS)} kinds of document")
    return int(faults > 0 or distinct != len(keys))


if __name__ == "__main__":
    sys.exit(main())
