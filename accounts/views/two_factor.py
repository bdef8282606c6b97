"""allauth's pages for two-factor sign-in, made safe to send twice and to keep in two tabs."""

from typing import Any

from allauth.mfa.models import Authenticator
from allauth.mfa.recovery_codes.views import GenerateRecoveryCodesView
from allauth.mfa.totp.internal.auth import SECRET_SESSION_KEY
from allauth.mfa.totp.views import ActivateTOTPView, deactivate_totp
from allauth.mfa.utils import is_mfa_enabled
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest
from django.shortcuts import redirect

from accounts.emails import has_confirmed_address
from accounts.users import signed_in


class _Activate(ActivateTOTPView):  # type: ignore[misc]
    def get_form(self, form_class: Any = None) -> Any:
        """The key stays the same, since the app may have it from an earlier look at this page."""
        shown = self.request.session.get(SECRET_SESSION_KEY)
        form = super().get_form(form_class)
        if shown:
            form.secret = self.request.session[SECRET_SESSION_KEY] = shown
        return form


@login_required
def turn_on(request: HttpRequest) -> Any:
    user = signed_in(request)
    if is_mfa_enabled(user):
        messages.success(request, "Two-factor sign-in is on.")
        return redirect("mfa_index")
    # Or someone could sign up with another's address, and keep its owner out even after a reset.
    if settings.EMAIL_URL and user.email and not has_confirmed_address(user):
        messages.error(request, "Confirm your email address before you turn on two-factor sign-in.")
        return redirect("account_email")
    return _Activate.as_view()(request)


@login_required
def turn_off(request: HttpRequest) -> Any:
    if request.method == "POST" and not is_mfa_enabled(signed_in(request)):
        messages.success(request, "Two-factor sign-in is off.")
        return redirect("mfa_index")
    return deactivate_totp(request)


class MakeRecoveryCodes(GenerateRecoveryCodesView):  # type: ignore[misc]
    def get_context_data(self, **context: Any) -> Any:
        return super().get_context_data(replaces=self._present_codes(), **context)

    def form_valid(self, form: Any) -> Any:
        present = self._present_codes()
        if self.request.POST.get("replaces", present) == present:
            return super().form_valid(form)
        messages.success(self.request, "These codes are new.")
        return redirect("mfa_view_recovery_codes")

    def _present_codes(self) -> str:
        codes = Authenticator.objects.filter(user=self.request.user, type=Authenticator.Type.RECOVERY_CODES)
        return str(codes.values_list("pk", flat=True).first())
