"""Typesetting many papers. It is half of an import, so a long one shares it with a second process."""

import os
import pickle
import subprocess
import sys
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from typing import Any

from papers.typeset_fields import typeset_fields

Source = tuple[str, str, str | tuple[str, ...]]  # title, abstract and authors, as typed

PAPERS_ALONE = 1500  # more than a day's, since a second process takes as long to start as 500 papers


class Typesetter:
    def typeset(self, sources: Sequence[Source]) -> list[dict[str, Any]]:
        return [typeset_fields(title=title, abstract=text, authors=names) for title, text, names in sources]


class PairOfTypesetters(Typesetter, ExitStack):
    """Use it in a `with`. The partner reads from a pipe, so it also ends when this process is killed."""

    _partner: "subprocess.Popen[bytes] | None" = None
    _done_alone = 0

    def typeset(self, sources: Sequence[Source]) -> list[dict[str, Any]]:
        if self._partner is None:
            self._done_alone += len(sources)
            if self._done_alone > PAPERS_ALONE and (os.cpu_count() or 1) > 1:
                command = [sys.executable, "-P", "-m", __name__]
                partner = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
                self._partner = self.enter_context(partner)
            return super().typeset(sources)
        assert self._partner.stdin and self._partner.stdout
        half = len(sources) // 2
        pickle.dump(sources[half:], self._partner.stdin)
        self._partner.stdin.flush()
        return [*super().typeset(sources[:half]), *pickle.load(self._partner.stdout)]


def _be_the_partner() -> None:
    with suppress(EOFError, BrokenPipeError, KeyboardInterrupt, pickle.UnpicklingError):
        while True:
            pickle.dump(Typesetter().typeset(pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    _be_the_partner()
