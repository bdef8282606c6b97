"""A second process that typesets an import's next batch while this one stores the last."""

import os
import pickle
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress

from papers.imports.typeset_fields import FieldsBySource, Source, typeset_sources

_ENDED = (EOFError, OSError, pickle.UnpicklingError)


class Partner:
    """It reads from a pipe, so it ends when this process does. Should it end first, it typesets nothing."""

    def __init__(self) -> None:
        command = [sys.executable, "-P", "-m", __name__]
        # A session of its own, so that Ctrl-C reaches only this process, which then stops it.
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
        )

    def begin(self, sources: Sequence[Source]) -> None:
        """Collect the last batch first, or each process would wait for the other to read."""
        assert self.process.stdin
        with suppress(*_ENDED):
            pickle.dump(sources, self.process.stdin)
            self.process.stdin.flush()

    def collect(self) -> FieldsBySource:
        assert self.process.stdout
        try:
            return dict(pickle.load(self.process.stdout))
        except _ENDED:
            return {}

    def stop(self) -> None:
        with suppress(*_ENDED), self.process:  # which closes the pipes, and waits
            self.process.kill()


def _typeset_until_the_pipe_closes() -> None:
    with suppress(*_ENDED), os.fdopen(sys.stdout.fileno(), "wb") as answers:
        while True:
            pickle.dump(typeset_sources(pickle.load(sys.stdin.buffer)), answers)
            answers.flush()


if __name__ == "__main__":
    _typeset_until_the_pipe_closes()
