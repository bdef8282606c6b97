from django import template

from accounts.models import User
from papers.models import Paper
from papers.picks.ratings import ratings_of

register = template.Library()


@register.simple_tag
def rating_by(user: User, paper: Paper) -> int:
    """0 if she has given none."""
    return ratings_of(user, [paper.id]).get(paper.id, 0)
