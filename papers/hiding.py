from django.db import transaction

from papers.edition import expire_pages, lock_papers
from papers.models import Paper


@transaction.atomic
def set_hidden(*, paper: Paper, hidden: bool) -> bool:
    """Take a paper off every page, or put it back, and say whether it moved. The market still counts it."""
    lock_papers()  # before the paper's row, as an import takes them, or each could wait for the other
    is_changed = Paper.objects.filter(id=paper.id, is_hidden=not hidden).update(is_hidden=hidden) > 0
    if is_changed:
        expire_pages()
    return is_changed
