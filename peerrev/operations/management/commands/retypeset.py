from typing import Any

from tqdm import tqdm

from papers.imports.retypesetting import outdated_papers, retypeset_batch
from peerrev.operations.command import SiteCommand


class Command(SiteCommand):
    help = (
        "Redo the papers stored by an older typesetter, newest first. Stop it at any time, and run it again."
    )

    def handle(self, **options: Any) -> None:
        redone = 0
        with tqdm(total=outdated_papers().count(), unit=" papers", leave=False, disable=None) as progress:
            while count := retypeset_batch():
                redone += count
                progress.update(count)
        self.stdout.write(f"Typeset {redone:,} paper(s) again. All are up to date.")
