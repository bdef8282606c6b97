from django.http import Http404

from accounts.models import User
from market.models import Word
from market.views.lookup import profile_or_404, word_or_404
from papers.lookup import paper_or_404
from papers.models import Paper
from peerrev.moderation.reports.filing import PUBLIC_KINDS


def target_or_404(kind: str, spelling: str) -> Paper | Word | User:
    """Only what has a public page, so that this one reveals nothing more."""
    if kind not in PUBLIC_KINDS or not spelling.isprintable():
        raise Http404("A report is about a paper, a word or a player. Use the link on its page.")
    if kind == "paper":
        return paper_or_404(spelling)
    if kind == "word":
        return word_or_404(spelling)
    return profile_or_404(spelling).user
