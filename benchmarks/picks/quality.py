"""The trials. The method was chosen on the lists with an even number; docs/picks.md says what came after."""

from collections import defaultdict
from dataclasses import dataclass, field
from statistics import mean

from django.db import transaction

from accounts.users import create_user
from benchmarks.picks.baseline import Baseline
from papers.ids import parse_id
from papers.library.models import OwnEntry
from papers.models import Paper
from papers.picks import corpus
from papers.picks.engine.background import build_background
from papers.picks.engine.terms import Text
from papers.picks.judging import Judge, find_lessons
from papers.picks.learning import learn_reader
from papers.picks.ratings import rate
from papers.picks.results import SHOWN

TARGETS = {"5 papers": [85], "30 papers": [93], "30 titles": [89], "three interests": [95, 90, 75]}
OUTSIDE_COMPUTING = {
    "mathematics": ("math",),
    "physics": ("astro", "cond", "gr-", "hep", "nucl", "phys", "quant"),
}


@dataclass
class Trial:
    name: str
    number: int  # of its list
    library: list[Text]
    wanted: list[list[int]]  # the keys of the later papers, for each of its interests
    top: int = SHOWN
    orders: dict = field(default_factory=dict)  # by day

    def shares(self, orders=None):
        found = {key for order in (orders or self.orders).values() for key in order[: self.top]}
        return [100 * mean(key in found for key in keys) for keys in self.wanted]


class Site:
    def __init__(self):
        self.texts = corpus.texts_of(Paper.objects.all())
        self.day_of, self.days = dict(Paper.objects.values_list("id", "day")), defaultdict(list)
        for key, day in sorted(self.day_of.items()):
            self.days[day].append(key)


@transaction.atomic
def report(lists, *, rows, tuning_only):
    site = Site()
    corpus.refresh_background()
    trials = [trial for trial in _trials(lists) if not (tuning_only and trial.number % 2)]
    baseline = Baseline(site.texts, site.days) if "baseline" in rows else None
    if "lists" in rows:
        _rank_as_readers(site, trials)
    if baseline:
        _table("arxiv-sanity-lite", trials, lambda trial: trial.shares(baseline.orders(trial.library)))
    if "one-listing" in rows:
        _rank_with_one_listing(site, [trial for trial in trials if len(trial.wanted) == 1])
    if "dislikes" in rows:
        _dislikes(site, [trial for trial in trials if trial.name == "30 papers"])
        _fussy_dislikes(site, [trial for trial in trials if trial.name == "30 papers"])
    if "authors" in rows:
        _authors(site, baseline)
    transaction.set_rollback(True)


def _trials(lists):
    papers = [[Text(p["title"], p["abstract"], p["authors"]) for p in each["library"]] for each in lists]
    later = [[parse_id(spelling).key for spelling in each["later"]] for each in lists]
    for n, library in enumerate(papers):
        yield Trial("5 papers", n, library[-5:], [later[n]])
        yield Trial("30 papers", n, library[-30:], [later[n]])
        yield Trial("30 titles", n, [Text(text.title) for text in library[-30:]], [later[n]])
        middling, small = (n + 4) % len(lists), (n + 8) % len(lists)
        mixed = library[-60:] + papers[middling][-15:] + papers[small][-5:]
        yield Trial("three interests", n, mixed, [later[n], later[middling], later[small]], top=30)


def _reader(handle, library):
    """With the entries that a file would have given her: no categories."""
    user = create_user(handle=handle)
    OwnEntry.objects.bulk_create(
        OwnEntry(user=user, title=text.title, abstract=text.abstract, authors=text.authors)
        for text in library
    )
    return user


def _rank_as_readers(site, trials):
    learnt = [learn_reader(_reader(f"trial-{at}", trial.library).pk) for at, trial in enumerate(trials)]
    picks = defaultdict(dict)
    for day in site.days:
        for trial, reader in zip(trials, learnt, strict=True):
            trial.orders[day], good = reader.order(day), reader.good(day)
            picks[trial.name, trial.number][day] = [key for key in trial.orders[day][:SHOWN] if key in good]
    _table("Peer Revenue", trials, Trial.shares, TARGETS)
    single = [trial for trial in trials if len(trial.wanted) == 1]
    _table(
        "Only those good enough to be picks: the share, and the picks a day",
        single,
        lambda t: [*t.shares(picks[t.name, t.number]), mean(map(len, picks[t.name, t.number].values()))],
    )


def _judge(background, library):
    texts = dict(enumerate(library))
    return Judge(background, [lesson for lesson, _ in find_lessons(background, texts)], texts)


def _rank_with_one_listing(site, trials):
    for trial in trials:
        trial.orders = {}
    for day, keys in site.days.items():
        background = build_background(keys, [[site.texts[key] for key in keys]])
        for trial in trials:
            if any(site.day_of[key] == day for key in trial.wanted[0]):
                trial.orders[day] = _judge(background, trial.library).judge(day).order()
    _table("On a site that holds only that day's listing", trials, Trial.shares)


def _dislikes(site, trials):
    """She has one list's papers and a few of another's, and then says Less of three of the other's."""
    by_number, pairs = {trial.number: trial for trial in trials}, []
    for trial in trials:
        other = by_number[(trial.number + 4) % (max(by_number) // 2 * 2 + 2)]
        user = _reader(f"disliker-{trial.number}", trial.library + other.library[-2:])
        before = learn_reader(user.pk)
        disliked, rest = sorted(other.wanted[0])[:3], sorted(other.wanted[0])[3:]
        for paper in Paper.objects.filter(id__in=disliked):
            rate(user=user, paper=paper, rating=-1)
        for name, reader in ("before", before), ("after", learn_reader(user.pk)):
            pairs.append((Trial(name, trial.number, [], [trial.wanted[0], rest]), reader))
    for day in site.days:
        for trial, reader in pairs:
            trial.orders[day] = reader.order(day)
    _table(
        "Three dislikes: her own list's share, and the disliked list's", [t for t, _ in pairs], Trial.shares
    )


def _fussy_dislikes(site, trials):
    """For five days she says Less of her two best picks that the list passed over, however close."""
    early, readers = list(site.days)[:5], []
    users = [_reader(f"fussy-{trial.number}", trial.library) for trial in trials]
    before = [learn_reader(user.pk) for user in users]
    for day in early:
        for trial, user, reader in zip(trials, users, before, strict=True):
            passed_over = [key for key in reader.order(day) if key not in trial.wanted[0]]
            for paper in Paper.objects.filter(id__in=passed_over[:2]):
                rate(user=user, paper=paper, rating=-1)
    for trial, user, first in zip(trials, users, before, strict=True):
        later = [key for key in trial.wanted[0] if site.day_of[key] not in early]
        for name, reader in ("before", first), ("after", learn_reader(user.pk)):
            readers.append((Trial(name, trial.number, [], [later]), reader))
    for day in site.days:
        for trial, reader in readers:
            trial.orders[day] = reader.order(day)
    _table("Ten dislikes of near misses: her own list's share", [t for t, _ in readers], Trial.shares)


def _authors(site, baseline):
    """Do three of an author's papers find their next? No name is seen, here or in the background."""
    nameless = {key: text._replace(authors=()) for key, text in site.texts.items()}
    keys = list(nameless)[-corpus.BACKGROUND_PAPERS :]
    background = build_background(keys, [[nameless[key] for key in keys]])
    print("An author's next paper among the day's top ten, from three, names hidden")
    for subject, archives in OUTSIDE_COMPUTING.items():
        cases = sorted(_prolific(site, archives), key=lambda case: site.day_of[case[1]])
        ours, theirs = [], []
        for first, following in cases:
            day, library = site.day_of[following], [nameless[key] for key in first]
            ours.append(following in _judge(background, library).judge(day).order()[:SHOWN])
            if baseline:
                theirs.append(following in baseline.orders(library, first)[day][:SHOWN])
        beside = f"; arxiv-sanity-lite {100 * mean(theirs):.0f}" if theirs else ""
        print(f"  {subject}, {len(cases)} authors: {100 * mean(ours or [0]):.0f}{beside}")


def _prolific(site, archives):
    """Names with four to six papers, all in the subject. One with more is probably several people."""
    by_name, used = defaultdict(list), set()
    for key, text in site.texts.items():
        for name in text.authors if len(text.authors) <= 8 else ():
            by_name[name].append(key)
    for _, keys in sorted(by_name.items()):
        is_in_subject = all(site.texts[key].categories[0].startswith(archives) for key in keys)
        is_fresh = 4 <= len(keys) <= 6 and used.isdisjoint(keys)
        if is_in_subject and is_fresh and site.day_of[keys[3]] > site.day_of[keys[2]]:
            used.update(keys)
            yield keys[:3], keys[3]


def _table(title, trials, measure, targets=None):
    print(f"{title}\n  {'':18}{'even lists':20}{'odd lists':20}all")
    figures = [(trial, measure(trial)) for trial in trials]
    for name in dict.fromkeys(trial.name for trial in trials):
        line = f"  {name:18}"
        for parities in (0,), (1,), (0, 1):
            rows = [row for trial, row in figures if trial.name == name and trial.number % 2 in parities]
            means = [mean(column) for column in zip(*rows, strict=True)]
            line += f"{', '.join(f'{figure:.1f}' for figure in means):20}"
        if targets:
            is_met = all(figure >= target for figure, target in zip(means, targets[name], strict=True))
            line += f"target {', '.join(map(str, targets[name]))} {'holds' if is_met else 'MISSED'}"
        print(line.rstrip(), flush=True)
