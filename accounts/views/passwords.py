"""allauth's pages for passwords, where the site's differ."""

from typing import Any

from allauth.account.views import PasswordChangeView, PasswordResetView
from django.contrib import messages
from django.shortcuts import redirect

from accounts import rate_limits


class ResetPassword(PasswordResetView):  # type: ignore[misc]
    def form_valid(self, form: Any) -> Any:
        """The site's own limit, as allauth's cannot say how long it lasts."""
        wait = rate_limits.seconds_to_wait_for(
            rate_limits.RESETS_OF_ONE_EMAIL, form.cleaned_data["email"].lower()
        )
        if not wait:
            return super().form_valid(form)
        form.add_error(
            None,
            "Too many links have been asked for this address. Use the latest one, "
            f"or try again in {rate_limits.in_words(wait)}.",
        )
        response = self.form_invalid(form)
        response.status_code, response["Retry-After"] = 429, wait
        return response


class ChangePassword(PasswordChangeView):  # type: ignore[misc]
    def form_invalid(self, form: Any) -> Any:
        """Sent a second time, the form has an old password that is no longer right."""
        if list(form.errors) == ["oldpassword"] and form.user.check_password(form.cleaned_data["password1"]):
            messages.success(self.request, "Your password is changed.")
            return redirect(self.get_success_url())
        return super().form_invalid(form)
