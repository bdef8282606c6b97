import json
from collections.abc import Iterable, Iterator
from typing import IO

from django.core.serializers.json import DjangoJSONEncoder
from django.utils import timezone

from accounts.models import User
from accounts.moderation_log import entries_about
from peerrev.core.snapshots import snapshot
from peerrev.personal_data import sections
from peerrev.personal_data.inventory import STORES


def write_export(*, user: User, file: IO[bytes]) -> None:
    """One JSON object, with a row to a line. A bot may have a million trades, so it is never held whole."""
    with snapshot():  # so that the cash agrees with the transfers
        file.write(b'{\n"exported_at": %s,\n"account": %s' % (_json(timezone.now()), _json(_account(user))))
        for name, rows in _sections(user):
            file.write(b",\n%s: [" % _json(name))
            for number, row in enumerate(rows):
                file.write((b",\n  " if number else b"\n  ") + _json(row))
            file.write(b"]")
        file.write(b"\n}\n")


def _account(user: User) -> sections.Row:
    return {
        "id": user.pk,
        "handle": user.username,
        "email": user.email,
        "joined_at": user.date_joined,
        "last_signed_in_at": user.last_login,
        "is_admin": user.is_superuser,
        "suspended_from": user.suspended_from,
        "suspended_until": user.suspended_until,
        "suspension_reason": user.suspension_reason,
    }


def _sections(user: User) -> Iterator[tuple[str, Iterable[sections.Row]]]:
    for store in STORES:
        if store.section and store.export:
            yield store.section, store.export(store.rows_of(user))
    yield "moderation_of_you", sections.moderation(entries_about(user))


def _json(value: object) -> bytes:
    return json.dumps(value, cls=DjangoJSONEncoder, ensure_ascii=False).encode()
