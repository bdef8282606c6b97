"""Charts to suggest on the empty page: the first few that this site has the papers for."""

from papers.caching import remember
from papers.edition import Topic
from papers.phrases.asking import read_phrases, read_subject
from papers.phrases.counting import points_of
from papers.phrases.questions import Question

SHOWN = 5
FEWEST_PAPERS = 4
_CANDIDATES = [
    ("world model, KV cache", "cs"),
    ("dark energy, dark matter, gravitational wave", "grp_physics"),
    ("diffusion model, flow matching", ""),
    ("error correction, quantum advantage", "quant-ph"),
    ("conjecture, counterexample", "math"),
    ("JWST, Gaia", "astro-ph"),
    # For a small site, such as the sample edition:
    ("agent, benchmark", ""),
    ("memory, cache", "cs"),
    ("quantum, lattice", ""),
    ("language model", ""),
    ("conjecture", ""),
    ("galaxy", ""),
]


def examples() -> list[Question]:
    return remember("phrase examples", _examples, depends_on=[Topic.PAPERS])


def _examples() -> list[Question]:
    found: list[Question] = []
    for text, code in _CANDIDATES:
        question = Question(read_phrases(text), read_subject(code))
        uses = (sum(point.papers for point in points_of(each, question.subject)) for each in question.phrases)
        if len(found) < SHOWN and min(uses) >= FEWEST_PAPERS:
            found.append(question)
    return found
