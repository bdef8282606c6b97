from dataclasses import replace

import pytest

from papers.imports import batches, storing
from papers.imports.batches import storing_one_behind
from papers.imports.storing import Stored
from papers.imports.typeset_fields import typeset_fields
from papers.models import Paper
from tests.support.factories import record

pytestmark = pytest.mark.django_db


@pytest.fixture
def papers(monkeypatch):
    monkeypatch.setattr(batches, "PAPERS_ALONE", 1)
    return [record(title=f"On $x^{n}$", abstract=f'Schr\\"odinger wrote {n}.') for n in range(4)]


def assert_stored(papers):
    for paper in papers:
        expected = typeset_fields(title=paper.title, abstract=paper.abstract, authors=paper.authors)
        assert Paper.objects.values(*expected).get(id=paper.id.key) == expected


def test_the_second_process_typesets_what_the_first_would_and_batches_keep_their_order(papers, monkeypatch):
    revised, tally = replace(papers[2], title="Revised"), Stored()
    with storing_one_behind() as storer:
        storer.store(papers[:2], tally)
        monkeypatch.setattr(storing, "typeset_sources", lambda sources: 1 / 0 if sources else {})
        for batch in papers[2:3], papers[3:], [revised], papers[:1]:
            storer.store(batch, tally)
    assert tally == Stored(added=4, updated=1, unchanged=1)
    assert_stored([*papers[:2], revised, papers[3]])
    assert storer.partner.process.returncode is not None


@pytest.mark.parametrize("batches_before", [1, 2])
def test_an_import_goes_on_alone_when_the_second_process_is_killed(papers, batches_before):
    with storing_one_behind() as storer:
        for number, batch in enumerate([papers[:2], papers[2:3], papers[3:]], 1):
            storer.store(batch, Stored())
            if number == batches_before:
                storer.partner.process.kill()
                storer.partner.process.wait()
    assert_stored(papers)


def test_a_short_import_starts_no_second_process(papers):
    with storing_one_behind() as storer:
        storer.store(papers[:1], Stored())
        assert storer.partner is None and Paper.objects.count() == 1
