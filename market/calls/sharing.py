"""A call's own address. It cannot be guessed, so a private player's call is seen only by those she tells."""

from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from market.models import Call


def address_of(call: Call, route: str = "call") -> str:
    return reverse(route, args=[call.pk, _seal(call.pk)])


def find_shared(call_id: int, seal: str, *, viewer_id: int | None) -> Call | None:
    """Only its maker sees a call that is void or blocked, and nobody sees a deleted account's."""
    if not constant_time_compare(seal.lower(), _seal(call_id)):
        return None
    calls = Call.objects.showable() | Call.objects.filter(player=viewer_id)
    of_accounts = calls.filter(pk=call_id, player__user__is_active=True)
    return of_accounts.select_related("phrase", "player__user", "made_after", "ended_in").first()


def _seal(call_id: int) -> str:
    return salted_hmac("call", str(call_id), algorithm="sha256").hexdigest()[:16]
