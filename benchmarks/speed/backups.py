"""Restoring a backup, beside importing the same papers, at two sizes."""

from dataclasses import replace

from benchmarks.speed.corpus import count_papers
from benchmarks.speed.timing import compare


def time_restore(bench):
    """Each size is imported again, so that both sides of a ratio meet the same load."""
    seconds_a_paper = []
    for files in bench.corpus.small, bench.corpus.large:
        papers = count_papers(files)
        imported, backed_up, restored = _import_and_restore(bench.small, files)
        compare(f"restoring {papers:,} papers / importing them", restored.seconds, imported.seconds, 1)
        print(
            f"  CPU {restored.cpu_seconds:.0f} s and {imported.cpu_seconds:.0f} s; "
            f"peak memory {restored.megabytes:.0f} MB; the backup took {backed_up.seconds:.0f} s"
        )
        seconds_a_paper.append(restored.seconds / papers)
    compare("restoring one paper: large site / small", *reversed(seconds_a_paper), 1.5)


def _import_and_restore(like, files):
    site, backup = replace(like, name="restored"), like.work / "site.backup"
    try:
        site.create()
        imported = site.run("peerrev", "import_papers", *files)
        backed_up = site.run("peerrev", "backup", backup)
        site.create()
        return imported, backed_up, site.run("peerrev", "restore", backup)
    finally:
        site.drop()
        backup.unlink(missing_ok=True)
