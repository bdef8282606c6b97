"""The one door to a lab. To anyone but a member, a lab does not exist."""

from django.contrib.auth.models import AnonymousUser
from django.db.models import QuerySet

from accounts.models import User
from papers.models import visible
from peerrev.core.refusals import Refusal
from peerrev.labs.models import Lab, Membership, Suggestion


class NotFound(Refusal):
    code = "not_found"
    status = 404


class OwnersOnly(Refusal):
    code = "owners_only"
    status = 403


def membership_of(user: User | AnonymousUser, lab_id: int, *, as_owner: bool = False) -> Membership:
    member = Membership.objects.select_related("lab", "user").filter(user=user.pk, lab__id=lab_id).first()
    if member is None:
        raise NotFound("There is no such lab, or you are not in it.")
    if as_owner:
        check_owner(member)
    return member


def check_owner(member: Membership) -> None:
    if not member.is_owner:
        raise OwnersOnly("Only an owner of the lab can do that.")


def locked(member: Membership, *, as_owner: bool = False) -> Membership:
    """Begins each write, in its transaction: she may have been removed since the request began."""
    list(Lab.objects.select_for_update(no_key=True).filter(pk=member.lab_id).values_list("pk"))
    return membership_of(member.user, member.lab_id, as_owner=as_owner)


def suggestions_of(lab: Lab) -> QuerySet[Suggestion]:
    """In any state, less those of papers that a moderator has hidden."""
    return visible(lab.suggestions.all(), paper="paper_key")


def suggestion_in(lab: Lab, suggestion_id: int) -> Suggestion:
    suggestion = suggestions_of(lab).filter(pk=suggestion_id).first()
    if suggestion is None:
        raise NotFound("That suggestion is no longer in the lab.")
    return suggestion
