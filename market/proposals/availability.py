"""Whether forms are free: a form belongs to one word, or to one pending proposal."""

from collections.abc import Collection
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from market.models import Form, Word
from market.proposals.candidates import Candidate
from market.proposals.models import Claim, Proposal
from market.proposals.refusals import FormTaken, WordTaken
from market.proposals.spellings import variants

REJECTION_STANDS = timedelta(days=30)


def check_unlisted(candidate: Candidate) -> None:
    """A delisted word keeps its forms, so that its trades and its page keep their meaning."""
    owners = {
        form.text: form.word for form in Form.objects.filter(text__in=candidate.forms).select_related("word")
    }
    for text in candidate.forms:
        if word := owners.get(text):
            if word.state == Word.State.DELISTED:
                reason = f"“{word}” has been delisted, and a delisted word is not listed again."
            elif text == word.slug.replace("-", " "):
                reason = f"“{word}” is on the market already."
            else:
                reason = f"“{text}” already counts as “{word}”, which is on the market."
            raise _taken(candidate, text, reason)


def check_unproposed(candidate: Candidate) -> None:
    claimed = set(Claim.objects.filter(text__in=candidate.forms).values_list("text", flat=True))
    for text in candidate.forms:
        if text in claimed:
            raise _taken(candidate, text, f"“{text}” has been proposed already, and awaits a moderator.")
    for rejected in recent_rejections().filter(form__in=candidate.forms):
        if {rejected.form, *rejected.other_forms} == set(candidate.forms):
            raise WordTaken(
                f"A moderator turned “{rejected}” down, with these forms. "
                f"It can be proposed again {REJECTION_STANDS.days} days after that."
            )


def recent_rejections() -> QuerySet[Proposal]:
    since = timezone.now() - REJECTION_STANDS
    return Proposal.objects.filter(state=Proposal.State.REJECTED, decided_at__gt=since)


def taken_among(forms: Collection[str], *, except_by: str = "") -> set[str]:
    """`except_by` is the form of a word whose own proposal is no obstacle."""
    listed = Form.objects.filter(text__in=forms)
    claimed = Claim.objects.filter(text__in=forms).exclude(proposal__form=except_by)
    return {*listed.values_list("text", flat=True), *claimed.values_list("text", flat=True)}


def similar_words(candidate: Candidate) -> list[Word]:
    """Listed words of which this may be just another spelling: for the moderator to judge."""
    return list(Word.objects.filter(forms__text__in=variants(candidate.form)).distinct().order_by("slug"))


def _taken(candidate: Candidate, text: str, reason: str) -> WordTaken | FormTaken:
    return WordTaken(reason) if text == candidate.form else FormTaken(reason)
