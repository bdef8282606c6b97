"""Keeping a reader's interests in step with her library and ratings."""

from collections.abc import Sequence

from django.db import transaction

from accounts.models import User
from papers.library.models import Library
from papers.picks.corpus import current_background
from papers.picks.engine.background import Background
from papers.picks.engine.grouping import Group, regroup
from papers.picks.engine.lessons import Lesson, description_text, stand_ins, thinned
from papers.picks.engine.naming import name_words
from papers.picks.examples import Examples
from papers.picks.models import Interest

BATCH = 800  # papers that are compared with one another at a time
SETTLED = 5  # papers, from which an interest is never joined with another
NAMED_FROM = 15  # papers
WORDS = 8


def gather(examples: Examples) -> list[Interest]:
    """Her interests, once each of her papers is in one. Without changes, it only reads."""
    while True:
        interests = _stored(examples.user_id)
        before = _states(interests)
        liked = examples.liked
        still_liked, placed = set(liked), {key for interest in interests for key in interest.members}
        if still_liked == placed and all(each.words or not each.description for each in interests):
            return interests
        background = current_background()
        for interest in interests:
            interest.members = [key for key in interest.members if key in still_liked]
        interests = [interest for interest in interests if not interest.is_empty]
        new = [key for key in liked if key not in placed]
        for start in reversed(range(0, len(new), BATCH)):
            interests = _place(new[start : start + BATCH], interests, examples, background)
        for interest in interests:
            if _states([interest])[0] not in before or not interest.words:
                _name(interest, examples, background)
        if _save(examples.user_id, interests, before):
            return sorted(interests, key=lambda interest: interest.id or 0)


def lesson_of(interest: Interest) -> Lesson:
    description = description_text(interest.description) if interest.description else None
    return Lesson(stand_ins(interest.members), len(interest.members), description)


def _stored(user_id: int) -> list[Interest]:
    return list(Interest.objects.filter(user=user_id).order_by("id"))


def _states(interests: Sequence[Interest]) -> list[tuple[int, str, str, list[int]]]:
    return [(each.id, each.state, each.given_name, list(each.members)) for each in interests]


def _place(
    new: list[int], interests: list[Interest], examples: Examples, background: Background
) -> list[Interest]:
    """A removed interest takes no more papers: saving one says that she cares again."""
    removed = [interest for interest in interests if interest.state == Interest.State.REMOVED]
    living = [interest for interest in interests if interest.state != Interest.State.REMOVED]
    lessons = thinned([lesson_of(interest) for interest in living])
    known = examples.texts([*new, *(key for lesson in lessons for key in lesson.keys)])
    new = [key for key in new if key in known]
    texts, groups = [known[key] for key in new], []
    for at, (interest, lesson) in enumerate(zip(living, lessons, strict=True)):
        own = lesson.texts(known)
        is_settled = interest.is_chosen or lesson.size >= SETTLED
        groups.append(Group(list(range(len(texts), len(texts) + len(own))), lesson.size, is_settled, [at]))
        texts += own
    placed = []
    for group in regroup(background.features(texts), groups, range(len(new))):
        parts = [living[at] for at in group.parts] or [Interest(user_id=examples.user_id)]
        arrived = [new[row] for row in sorted(group.rows) if row < len(new)]
        parts[0].members = [*arrived, *(key for part in parts for key in part.members)]
        placed.append(parts[0])
    return placed + removed


def _name(interest: Interest, examples: Examples, background: Background) -> None:
    """A name stays for as long as its words are still among the most telling."""
    lesson = lesson_of(interest)
    keys = lesson.keys[:: len(lesson.keys) // NAMED_FROM + 1]
    words = name_words(background, lesson.texts(examples.texts(keys)), count=WORDS)
    name, parts = interest.words[:3], " ".join(words).lower()
    if not all(word.lower() in parts for word in name):
        name = []
    kept = [word.lower() for word in name]
    fresh = [word for word in words if not any(word.lower() in old or old in word.lower() for old in kept)]
    interest.words = [*name, *fresh][:WORDS]
    interest.words = interest.words or interest.description.split()[:1]


@transaction.atomic
def _save(user_id: int, interests: list[Interest], before: list[tuple[int, str, str, list[int]]]) -> bool:
    """Unless they were changed meanwhile, by her or by another process."""
    if not lock_if_active(user_id):
        return True
    if _states(_stored(user_id)) != before:
        return False
    Interest.objects.filter(user=user_id).exclude(id__in=[each.id for each in interests if each.id]).delete()
    for interest in sorted(interests, key=lambda each: -len(each.members)):
        interest.save(update_fields=["members", "words"] if interest.id else None)
    return True


def lock_if_active(user_id: int) -> bool:
    """Take turns with her own changes. Nothing may be written for an account that has just been deleted."""
    if not User.objects.select_for_update(no_key=True).filter(id=user_id, is_active=True).exists():
        return False
    Library.objects.select_for_update().filter(user=user_id).exists()
    return True
