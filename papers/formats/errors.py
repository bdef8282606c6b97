"""What can go wrong with a file, and with one record in it."""

ACCEPTED = (
    "Accepted, plain or gzipped: JSON Lines with id, title, authors, abstract, categories and date; "
    "RSS or Atom from rss.arxiv.org; Kaggle's arXiv snapshot; an OAI-PMH page; a page of the query API."
)


class UnreadableFile(Exception):
    """The file cannot be read, or not to its end."""


class CutOff(UnreadableFile):
    def __init__(self, evidence: str) -> None:
        super().__init__(f"The file is cut off: {evidence}.")


class PastLimit(UnreadableFile):
    def __init__(self, evidence: str) -> None:
        super().__init__(f"The file is past a limit: {evidence}.")


class UnknownFormat(UnreadableFile):
    def __init__(self, looks_like: str) -> None:
        super().__init__(f"Unknown format: this looks like {looks_like}. {ACCEPTED}")


class ErrorPage(UnreadableFile):
    def __init__(self, description: str) -> None:
        super().__init__(f"This is an error page, not a list of papers: {description}.")


class OaiError(ErrorPage):
    """OAI-PMH's own error, such as `noRecordsMatch` or `badResumptionToken`."""

    def __init__(self, code: str, explanation: str) -> None:
        super().__init__(f"OAI-PMH answered {quoted(code)} ({quoted(explanation.rstrip('.'), 200)})")
        self.code = code


class InvalidRecord(ValueError):
    """One record is unusable. Callers of `read` see it as a `BadRecord`."""


def quoted(value: object, length: int = 60) -> str:
    """A value from a file, made short and safe to print on a terminal."""
    text = str(value)
    return repr(text if len(text) <= length else text[:length] + "…")
