import tempfile

from django.contrib import messages
from django.contrib.auth import logout
from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from accounts import rate_limits
from accounts.forms import PasswordForm
from accounts.models import User
from accounts.stages import account_holder_required
from market.models import Player
from market.players.portfolios import portfolio_of
from peerrev.personal_data.deletion import delete_account
from peerrev.personal_data.export import write_export
from peerrev.web.errors import too_many_requests

# Or the form would be a way to guess the password of an account left signed in.
ATTEMPTS = rate_limits.Limit("deletions", 10, rate_limits.HOUR)


@account_holder_required
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def export(request: HttpRequest, user: User) -> HttpResponseBase:
    if request.method != "POST":
        return render(request, "accounts/export.html")
    file = tempfile.TemporaryFile()  # noqa: SIM115 - the response closes it
    write_export(user=user, file=file)
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename=f"peerrev-{user}-{timezone.localdate()}.json")


@sensitive_post_parameters("password")
@account_holder_required
@require_http_methods(["GET", "HEAD", "POST"])
def delete(request: HttpRequest, user: User) -> HttpResponse:
    if request.method == "POST" and (wait := rate_limits.seconds_to_wait_for(ATTEMPTS, str(user.pk))):
        return too_many_requests(request, wait)
    form = PasswordForm(user, request.POST if request.method == "POST" else None)
    if form.is_valid():
        delete_account(user=user)
        logout(request)
        messages.success(request, "Your account has been deleted. Thank you for reading with us.")
        return redirect("home")
    portfolio = portfolio_of(user) if Player.objects.filter(pk=user.pk).exists() else None
    return render(request, "accounts/delete.html", {"holder": user, "form": form, "portfolio": portfolio})
