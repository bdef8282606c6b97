from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from accounts.forms import TokenForm
from accounts.models import ApiToken
from accounts.tokens import issue_token_once, revoke_token
from accounts.users import signed_in
from peerrev.core.redirects import post_only
from peerrev.core.refusals import Refusal


@login_required
@never_cache
def tokens(request: HttpRequest) -> HttpResponse:
    user, secret = signed_in(request), None
    form = TokenForm(request.POST or None)
    if form.is_valid():
        name, can_trade = form.cleaned_data["name"], form.cleaned_data["access"] == "trade"
        try:
            secret = issue_token_once(user=user, name=name, can_trade=can_trade, key=form.cleaned_data["key"])
            form = TokenForm()
        except Refusal as refusal:
            form.add_error("name", str(refusal))
    context = {"form": form, "secret": secret, "tokens": user.api_tokens.order_by("-id")}
    return render(request, "accounts/tokens.html", context)


@login_required
@post_only("tokens")
def revoke(request: HttpRequest, token_id: int) -> HttpResponse:
    token = ApiToken.objects.filter(id=token_id).first()
    if token is None:  # revoked already
        messages.success(request, "That token no longer works.")
    elif token.user_id == signed_in(request).pk:
        revoke_token(token=token)
        messages.success(request, f"The token “{token}” no longer works.")
    else:
        raise Http404("You have no such token.")
    return redirect("tokens")
