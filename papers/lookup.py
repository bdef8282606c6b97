from django.http import Http404

from papers.ids import InvalidId, parse_id
from papers.models import Paper


def paper_or_404(spelling: str) -> Paper:
    """The visible paper with this id, however it is spelled."""
    try:
        arxiv_id = parse_id(spelling)
    except InvalidId as error:
        raise Http404(f"{error}.") from error
    paper = Paper.objects.visible().filter(id=arxiv_id.key).first()
    if paper is None:
        raise Http404(f"This site does not have the paper {arxiv_id.text}.")
    return paper
