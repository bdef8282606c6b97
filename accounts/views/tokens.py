from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache

from accounts.forms import TokenForm
from accounts.tokens import issue_token, revoke_token
from accounts.users import signed_in
from peerrev.core.refusals import Refusal


@login_required
@never_cache
def tokens(request: HttpRequest) -> HttpResponse:
    user, secret = signed_in(request), None
    form = TokenForm(request.POST or None)
    if form.is_valid():
        name, can_trade = form.cleaned_data["name"], form.cleaned_data["access"] == "trade"
        try:
            secret, form = issue_token(user=user, name=name, can_trade=can_trade), TokenForm()
        except Refusal as refusal:
            form.add_error("name", str(refusal))
    context = {"form": form, "secret": secret, "tokens": user.api_tokens.order_by("-id")}
    return render(request, "accounts/tokens.html", context)


@login_required
def revoke(request: HttpRequest, token_id: int) -> HttpResponse:
    if request.method != "POST":  # back from signing in
        return redirect("tokens")
    token = get_object_or_404(signed_in(request).api_tokens, id=token_id)
    revoke_token(token=token)
    messages.success(request, f"The token “{token}” no longer works.")
    return redirect("tokens")
