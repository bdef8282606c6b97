"""Why a call is refused, besides the reasons that it shares with a trade. The codes are part of the API."""

from peerrev.core.refusals import Refusal


class InvalidCall(Refusal):
    code = "invalid"
    status = 400


class NoLine(Refusal):
    """The house draws no line on a phrase. Each kind says why."""


class TooFewListings(NoLine):
    code = "too_few_listings"

    def __init__(self, *, listings: int, needed: int) -> None:
        self.listings, self.needed = listings, needed
        super().__init__(
            f"Calls need {needed} listings of history. This site has {listings}, "
            f"so they open after {needed - listings} more."
        )


class PhraseTooRare(NoLine):
    code = "phrase_too_rare"

    def __init__(self, *, text: str, archive: str | None, papers: int, needed: int, listings: int) -> None:
        self.archive, self.papers, self.needed = archive, papers, needed
        found = (
            f"It has {papers} in {archive}, which is {needed - papers} short" if archive else "It has none"
        )
        super().__init__(
            f"“{text}” is too rare to call. A phrase needs {needed} papers in one archive "
            f"over the last {listings} listings. {found}."
        )


class PhraseBlocked(NoLine):
    code = "phrase_blocked"


class Reindexing(NoLine):
    code = "reindexing"


class LineChanged(Refusal):
    code = "line_changed"


class AlreadyCalled(Refusal):
    code = "already_called"


class TooManyCalls(Refusal):
    code = "too_many_calls"


class UnknownCall(Refusal):
    code = "unknown_call"
    status = 404


class NotWithdrawable(Refusal):
    code = "not_withdrawable"
