"""Invented papers on a few subjects, each with words of its own, for whatever learns from words."""

import random

from papers.imports.storing import store_records
from papers.listing_states import complete_listings
from papers.models import Paper
from tests.support.factories import record

WORDS = {
    "comets": "comet nucleus perihelion outgassing coma dust tail orbit sublimation icy fragment telescope",
    "knots": "knot braid polynomial crossing genus link surgery concordance tangle isotopy skein unknotting",
    "caches": "cache eviction latency prefetch throughput replica workload storage miss tiered flash server",
    "bees": "bee colony foraging pollen hive waggle nectar queen swarm brood larva pheromone",
    "glass": "glass amorphous viscosity quench ageing relaxation jamming shear melt silica fragile anneal",
    "auctions": "auction bidder revenue reserve truthful valuation welfare bundle seller payment sealed lot",
}
_COMMON = "method model analysis approach"  # every paper has these


def text_on(subject, seed):
    """A title and an abstract."""
    chance, own = random.Random(f"{subject} {seed}"), WORDS[subject].split()
    words = chance.choices(own, k=14) + _COMMON.split()
    chance.shuffle(words)
    return " ".join([own[0], *chance.sample(own[1:], 3)]).capitalize(), f"We study {' of '.join(words)}."


def publish_subjects(day, *, each=5, subjects=WORDS):
    """A listing with that many papers on each subject. Returns them by subject."""
    records = {
        subject: [
            record(day=day, title=title, abstract=abstract, authors=(f"Ann {subject.title()}{number}",))
            for number in range(each)
            for title, abstract in [text_on(subject, f"{day} {number}")]
        ]
        for subject in subjects
    }
    store_records([one for some in records.values() for one in some])
    complete_listings(days=[day])
    papers = Paper.objects.in_bulk()
    return {subject: [papers[one.id.key] for one in some] for subject, some in records.items()}


def keys(papers):
    return {paper.id for paper in papers}
