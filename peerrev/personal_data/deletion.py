from allauth.account.utils import user_pk_to_url_str
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import transaction

from accounts.models import User
from market.players.corrections import forfeit_player
from peerrev.labs.members import leave_every_lab
from peerrev.moderation.redaction import redact_account
from peerrev.personal_data.inventory import STORES


def delete_account(*, user: User) -> None:
    """Blank the user's row and keep it, since the books point at it. Safe to run twice."""
    with transaction.atomic():
        # A moderator's action or a report must not write about the account while it is being blanked.
        user = User.objects.select_for_update(no_key=True).get(pk=user.pk)
        forfeit_player(user=user)
        leave_every_lab(user=user)
        if user.is_active:
            redact_account(user)
        for store in STORES:
            store.erase(store.rows_of(user))
        # A fresh row has every field at its default, whatever fields users gain later.
        blank = User(pk=user.pk, username=f"deleted-{user.pk}", is_active=False)
        blank.set_unusable_password()
        blank.save(force_update=True)
    _delete_sessions(user)


def _delete_sessions(user: User) -> None:
    """They open nothing by now, but allauth notes the handle or the address in them.

    No column says whose a session is, so this reads them all, outside the transaction.
    """
    decode, theirs = SessionStore().decode, []
    for key, encoded in Session.objects.values_list("session_key", "session_data").iterator():
        data = decode(encoded)
        awaiting_code = (data.get("account_login") or {}).get("user_pk")
        if data.get(SESSION_KEY) == str(user.pk) or awaiting_code == user_pk_to_url_str(user):
            theirs.append(key)
    for key in theirs:
        Session.objects.filter(session_key=key).delete()
