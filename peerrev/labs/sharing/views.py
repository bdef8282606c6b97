from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone

from accounts.restrictions import why_no_mail
from peerrev.labs.models import Membership
from peerrev.labs.pages import lab_page, show
from peerrev.labs.sharing import addresses, subscriptions
from peerrev.labs.sharing.addresses import Kind
from peerrev.labs.sharing.announcing import agenda_bulletin
from peerrev.labs.sharing.bulletins import as_markdown

MOST_IN_MARKDOWN = 100


@lab_page
def sharing(request: HttpRequest, member: Membership) -> HttpResponse:
    if request.method == "POST":
        return _change(request, member)
    hers = addresses.addresses_of(member)
    return show(
        request,
        member,
        "labs/sharing/sharing.html",
        addresses=[(kind, hers.get(kind, "")) for kind in Kind],
        can_post=bool(settings.CHAT_HOSTS),
        mail_obstacle=why_no_mail(member.user, of="agenda") if settings.EMAIL_URL else None,
    )


@lab_page
def markdown(request: HttpRequest, member: Membership) -> HttpResponse:
    text = as_markdown(agenda_bulletin(member.lab, timezone.now(), most=MOST_IN_MARKDOWN))
    return show(request, member, "labs/sharing/markdown.html", markdown=text)


def _change(request: HttpRequest, member: Membership) -> HttpResponse:
    page = reverse("lab-sharing", args=[member.lab_id])
    if "mail" in request.POST:
        subscriptions.set_mail(member=member, is_wanted=request.POST["mail"] == "on")
    elif "share" in request.POST:
        addresses.share(member=member, kind=request.POST["share"])
        page += f"#{request.POST['share']}"
    elif kind := request.POST.get("revoke"):
        present = addresses.addresses_of(member).get(kind)
        if member.is_owner and present and request.POST.get("shown") != present:
            messages.info(
                request, "That address had been replaced since the page was made. The new one is still on."
            )
        else:
            addresses.revoke(member=member, kind=kind)
            messages.success(request, "That address no longer works, for any member.")
    return redirect(page)
