"""Busy labs."""

import random

from accounts.models import User
from benchmarks.speed.inside.people import analyse
from papers.models import Paper
from peerrev.labs.founding import create_lab
from peerrev.labs.invitations import join
from peerrev.labs.suggesting import suggest

LABS = 5
SUGGESTIONS = 100  # a lab
ON_THE_PAGE = 3  # of them


def put_in_labs(handle, papers_on_the_page):
    """Everyone else is in them too, and each suggestion has three votes."""
    reader, draw = User.objects.get(username=handle), random.Random(1)
    others = list(User.objects.exclude(pk=reader.pk))
    older = list(Paper.objects.order_by("id").values_list("arxiv_id", flat=True)[: 10 * SUGGESTIONS])
    for number in range(LABS):
        lab = create_lab(user=reader, name=f"Lab {number}").lab
        members = [join(user=user, invitation=lab.invitation) for user in others]
        papers = draw.sample(papers_on_the_page, ON_THE_PAGE) + draw.sample(older, SUGGESTIONS - ON_THE_PAGE)
        for paper in papers:
            for member in draw.sample(members, 3):
                suggest(member=member, paper=paper)
    analyse()
