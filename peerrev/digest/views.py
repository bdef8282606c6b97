from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from accounts.users import signed_in
from papers.reading.watches import watches_of
from peerrev.digest import subscriptions
from peerrev.digest.subscriptions import Frequency

_CONFIRMATIONS: dict[str, str] = {
    Frequency.OFF: "You will get no digest.",
    Frequency.DAILY: "Your digest is now daily.",
    Frequency.WEEKLY: "Your digest is now weekly.",
}


class DigestForm(forms.Form):
    frequency = forms.ChoiceField(
        label="How often",
        choices=Frequency.choices,
        widget=forms.RadioSelect,
        error_messages=dict.fromkeys(["required", "invalid_choice"], "Choose one of these."),
    )


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def digest_settings(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    form = DigestForm(request.POST or None, initial={"frequency": subscriptions.frequency_of(user)})
    if form.is_valid():
        subscriptions.set_frequency(user=user, frequency=form.cleaned_data["frequency"])
        messages.success(request, _CONFIRMATIONS[form.cleaned_data["frequency"]])
        return redirect("digest-settings")
    context = {
        "form": form,
        "obstacle": subscriptions.why_no_mail(user),
        "sends_mail": bool(settings.EMAIL_URL),
        "watches_nothing": not watches_of(user),
    }
    return render(request, "digest/settings.html", context)


@csrf_exempt  # a mail provider posts here with no cookie; the token in the address is the proof
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    """RFC 8058. A GET only asks, since mail scanners follow links, and a POST must not redirect."""
    subscription = subscriptions.find_subscription(token)
    if subscription is None:
        raise Http404("This link is incomplete, or its account is gone. Sign in to change your digest.")
    if request.method == "POST":
        subscriptions.unsubscribe(subscription=subscription)
    is_off = request.method == "POST" or subscription.frequency == Frequency.OFF
    return render(request, "digest/unsubscribe.html", {"is_off": is_off})
