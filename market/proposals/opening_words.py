"""Bringing an older site's words up to those that a new site opens with."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date

from django.conf import settings
from django.db import transaction

from market.constants import LOWEST_SETTLED_PRICE
from market.matching import normal_form
from market.models import Form, Word
from market.proposals import new_words
from market.proposals.candidates import Candidate
from market.proposals.models import Claim, Proposal
from market.proposals.usage import Use, find_uses, settled_tallies, value_of
from market.refusals import NothingToChange
from market.words.vocabulary import OPENING_WORDS, read_words


@dataclass(frozen=True)
class Shortfall:
    """The opening words that a site does not have."""

    listable: list[Candidate]
    left_out: dict[str, str]  # why, by name


def shortfall() -> Shortfall:
    """What this site's moderators have decided, or have yet to decide, stands."""
    found = Shortfall([], {})
    if settings.SAMPLE:  # its invented papers have words of their own
        return found
    owners = {form.text: form.word for form in Form.objects.select_related("word")}
    proposed = set(Claim.objects.values_list("text", flat=True))
    rejected = set(Proposal.objects.filter(state=Proposal.State.REJECTED).values_list("form", flat=True))
    for name, other_forms in read_words(OPENING_WORDS):
        candidate = Candidate(name, tuple(map(normal_form, other_forms)))
        if candidate.form in owners:  # delisted too, which is final
            continue
        if taken := next((form for form in candidate.forms if form in owners), None):
            found.left_out[name] = f"“{taken}” belongs to the word “{owners[taken]}”"
        elif proposed.intersection(candidate.forms):
            found.left_out[name] = "its proposal is waiting"
        elif rejected.intersection(candidate.forms):
            found.left_out[name] = "a moderator turned it down"
        else:
            found.listable.append(candidate)
    return found


def list_opening_words(*, record: Callable[[list[Word]], None]) -> list[Word]:
    """All or none, and however rare, as on a new site. Call outside a transaction; `record` runs in it."""
    while True:
        wanted = shortfall().listable
        if not wanted:
            raise NothingToChange("There is no opening word left to list.")
        tallies = settled_tallies()
        by_form = find_uses([form for each in wanted for form in each.forms], tallies)  # before the locks
        with transaction.atomic():
            if (
                new_words.lock_if_current(new_words.Count(date.max, tallies, set()))
                and wanted == shortfall().listable
            ):
                words = []
                for candidate in wanted:
                    uses = set[Use]().union(*(by_form[form] for form in candidate.forms))
                    price = max(value_of(uses, tallies).opening_price, LOWEST_SETTLED_PRICE)
                    words.append(
                        new_words.open_at(price, candidate, new_words.Count(date.max, tallies, uses))
                    )
                record(words)
                return words
