import pytest

from papers import typesetters
from papers.typesetters import PairOfTypesetters, Typesetter

SOURCES = [(f"On $x^{n}$", f'Schr\\"odinger wrote {n}.', "Ann Example, Bo Sample") for n in range(7)]


@pytest.fixture(autouse=True)
def _an_early_partner(monkeypatch):
    monkeypatch.setattr(typesetters, "PAPERS_ALONE", 10)
    monkeypatch.setattr("os.cpu_count", lambda: 2)


def test_two_processes_typeset_what_one_would_and_in_its_order():
    with PairOfTypesetters() as pair:
        for sources in SOURCES, SOURCES, SOURCES, [], SOURCES[:1]:
            assert pair.typeset(sources) == Typesetter().typeset(sources)
    assert pair._partner.returncode == 0


def test_a_short_import_starts_no_partner():
    with PairOfTypesetters() as pair:
        pair.typeset(SOURCES)
        assert pair._partner is None
