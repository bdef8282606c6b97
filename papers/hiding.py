from django.db import transaction

from papers.edition import expire_pages
from papers.models import Paper


@transaction.atomic
def set_hidden(*, paper: Paper, hidden: bool) -> None:
    """Take a paper off every page, or put it back. The market counts it either way."""
    Paper.objects.filter(id=paper.id).update(is_hidden=hidden)
    expire_pages()
