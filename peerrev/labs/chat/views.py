from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from peerrev.labs.chat import webhooks
from peerrev.labs.chat.addresses import BadAddress
from peerrev.labs.meetings import in_words
from peerrev.labs.models import Membership
from peerrev.labs.pages import lab_page, show


@lab_page
def chat(request: HttpRequest, member: Membership) -> HttpResponse:
    if request.method != "POST":
        return _page(request, member)
    try:
        _change(request, member)
    except BadAddress as refusal:
        return _page(request, member, problem=str(refusal))
    except (webhooks.NotConnected, webhooks.TooManyTests) as refusal:
        messages.error(request, str(refusal))
    return redirect("lab-chat", member.lab_id)


def _change(request: HttpRequest, member: Membership) -> None:
    webhook = webhooks.webhook_of(member)
    if webhook and request.POST.get("shown") != webhook.version and not request.POST.get("address"):
        messages.info(
            request, "The channel had been changed since that page was made. This is how it stands."
        )
        return
    match request.POST.get("action"):
        case "test":
            webhooks.send_test(member=member)
        case "resume":
            webhooks.resume(member=member)
        case "disconnect":
            webhooks.disconnect(member=member)
            messages.success(request, "The channel is disconnected, and its address is forgotten.")
        case _:
            webhooks.connect(member=member, address=request.POST.get("address", ""), **_ticked(request))
            messages.success(request, "Saved.")


def _ticked(request: HttpRequest) -> dict[str, bool]:
    return {name: name in request.POST for name in ("posts_picks", "posts_league")}


def _page(request: HttpRequest, member: Membership, problem: str = "") -> HttpResponse:
    webhook = webhooks.webhook_of(member)
    return show(
        request,
        member,
        "labs/chat/chat.html",
        400 if problem else 200,
        webhook=webhook,
        wanted=_ticked(request) if problem else webhook,
        problem=problem,
        hosts=settings.CHAT_HOSTS,
        is_testing=webhooks.is_testing(member),
        posted=webhook and webhook.posted_at and in_words(member.lab, webhook.posted_at),
        failed=webhook and webhook.failed_at and in_words(member.lab, webhook.failed_at),
    )
