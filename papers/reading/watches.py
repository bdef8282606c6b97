from accounts.models import User
from papers import taxonomy
from papers.reading.models import Watch


def watch_subject(*, user: User, subject: taxonomy.Subject) -> None:
    Watch.objects.get_or_create(user=user, kind=Watch.Kind.SUBJECT, value=subject.code)


def unwatch_subject(*, user: User, subject: taxonomy.Subject) -> None:
    Watch.objects.filter(user=user, kind=Watch.Kind.SUBJECT, value=subject.code).delete()


def watched_subjects(user: User) -> list[taxonomy.Subject]:
    watches = Watch.objects.filter(user=user, kind=Watch.Kind.SUBJECT).order_by("id")
    return [taxonomy.subject(code) for code in watches.values_list("value", flat=True)]
