from typing import Any

from django.core.management import CommandError

from market.opening import settle_and_open
from papers.arxiv.rounds import run_round
from papers.models import Paper
from peerrev.core.refusals import Refusal
from peerrev.operations.command import SiteCommand
from peerrev.operations.wording import span_of_listings, what_settled


class Command(SiteCommand):
    help = "Catch up with arXiv once, then settle. Safe to run beside the site and its own fetching."
    when_interrupted = "Stopped. What has arrived is kept, and the next run carries on."

    def handle(self, **options: Any) -> None:
        listed = Paper.objects.countable()
        before = listed.count()
        try:
            result = run_round(say=self._say)
        except Refusal as refusal:
            raise CommandError(str(refusal)) from refusal
        settled = settle_and_open()
        self._say(f"New papers: {listed.count() - before:,}.")
        self._say(what_settled(settled))
        if result.incomplete:
            self._say(f"Still incomplete, and so not settled: {span_of_listings(result.incomplete)}.")
        if result.problem:
            raise CommandError(f"arXiv could not be reached: {result.problem}. Try again later.")

    def _say(self, line: str) -> None:
        self.stdout.write(line)
        self.stdout.flush()
