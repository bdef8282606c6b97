import pytest

from papers.library.saving import save_paper
from tests.support.factories import MONDAY, TUESDAY
from tests.support.subjects import publish_subjects


@pytest.fixture
def monday(db):
    return publish_subjects(MONDAY)


@pytest.fixture
def tuesday(monday):
    return publish_subjects(TUESDAY)


@pytest.fixture
def reader(owner, monday, tuesday):
    """Has saved five papers on comets and two on knots."""
    for paper in monday["comets"] + monday["knots"][:2]:
        save_paper(user=owner, paper=paper)
    return owner
