"""Members, owners and the invitation."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from peerrev.core.refusals import Refusal
from peerrev.labs import invitations, limits, members
from peerrev.labs.access import check_owner
from peerrev.labs.models import Membership
from peerrev.labs.pages import lab_page, show


@lab_page
def everyone(request: HttpRequest, member: Membership) -> HttpResponse:
    if request.method == "POST":
        check_owner(member)
        try:
            _change(request, member)
        except Refusal as refusal:
            messages.error(request, str(refusal))
        return redirect("lab-members", member.lab_id)
    return show(
        request,
        member,
        "labs/members.html",
        members=list(members.members_of(member.lab)),
        most=limits.MOST_MEMBERS,
        invitation=member.is_owner and invitations.invitation_link(member.lab),
        digest=member.is_owner and invitations.digest_of(member.lab),
    )


@lab_page
def remove(request: HttpRequest, member: Membership, handle: str) -> HttpResponse:
    leaver = members.member_named(member.lab, handle)
    if leaver != member:
        check_owner(member)
    if request.method != "POST":
        return show(
            request, member, "labs/remove.html", leaver=leaver, is_last_owner=members.is_last_owner(leaver)
        )
    members.remove_member(member=member, handle=handle)
    if leaver == member:
        messages.success(request, "You have left the lab.")
        return redirect("labs")
    if "renew" in request.POST and member.lab.invitation:
        invitations.renew_invitation(member=member)
        messages.success(request, "The member is removed, and the lab has a new invitation link.")
    else:
        messages.success(request, "The member is removed.")
    return redirect("lab-members", member.lab_id)


def _change(request: HttpRequest, member: Membership) -> None:
    sent = request.POST
    if "promote" in sent:
        members.set_owner(member=member, handle=sent["promote"], is_owner=True)
        messages.success(request, "The lab has another owner.")
    elif "demote" in sent:
        members.set_owner(member=member, handle=sent["demote"], is_owner=False)
        messages.success(request, "The lab has one owner fewer.")
    elif "revoke" in sent:
        invitations.revoke_invitation(member=member)
        messages.success(request, "The link no longer works. Nobody can join until you make a new one.")
    elif sent.get("renew") == invitations.digest_of(member.lab):
        invitations.renew_invitation(member=member)
        messages.success(request, "This is the new link. No earlier one works.")
    else:  # renewing again would break a link that may already have been sent out
        messages.info(request, "The link had been changed meanwhile. This is how things stand.")
