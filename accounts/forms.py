import secrets
from typing import Any

from allauth.account import forms as allauth
from allauth.account.adapter import get_adapter
from django import forms
from django.conf import settings
from django.contrib import messages
from django.db import IntegrityError
from django.http import HttpRequest
from django.shortcuts import redirect
from django.urls import reverse

from accounts import emails
from accounts.models import User


class SignInForm(allauth.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].widget.attrs |= {"autocomplete": "username", "autocapitalize": "none"}
        self.fields["password"].help_text = ""  # the page has the link to a reset beside its button


class SignUpForm(allauth.SignupForm):  # type: ignore[misc]
    field_order = ["username", "email", "password1"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].help_text = "Public: it names you in the rankings."
        self.fields["username"].widget.attrs["autocapitalize"] = "none"
        self.fields["email"].help_text = "Private: for signing in and resetting your password."
        self.fields["password1"].widget.render_value = True  # a taken handle should not cost the password
        if settings.SIGNUP_DOMAINS:
            self.fields["email"].help_text += f" It must be at {' or '.join(settings.SIGNUP_DOMAINS)}."

    def validate_unique_email(self, value: str) -> Any:
        emails.release_address(email=value)
        return super().validate_unique_email(value)

    def try_save(self, request: HttpRequest) -> Any:
        try:
            return super().try_save(request)
        except IntegrityError:  # most often the second click of a double click
            messages.info(
                request, "That handle or email address has just been signed up. If by you, sign in."
            )
            back = {"next": request.POST["next"]} if "next" in request.POST else None
            return None, redirect(reverse("account_login", query=back))


class ResetForm(allauth.ResetPasswordForm):  # type: ignore[misc]
    def clean_email(self) -> str:
        """An address that someone has only asked to change to, perhaps by a typo, opens no account."""
        email = str(super().clean_email())
        self.users: list[User] = [user for user in self.users if user.email == email]
        return email


class PasswordForm(forms.Form):
    """For a change that someone at an unattended computer must not be able to make."""

    password = forms.CharField(
        label="Your password",
        strip=False,
        widget=forms.PasswordInput(attrs={"autocomplete": "current-password"}),
    )

    def __init__(self, user: User, *args: Any) -> None:
        super().__init__(*args)
        self.user = user

    def clean_password(self) -> str:
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError("That is not your password. Nothing was changed.")
        return ""


class AddressForm(forms.Form):
    email = forms.EmailField(label="New address", max_length=254)

    def clean_email(self) -> str:
        return str(get_adapter().clean_email(self.cleaned_data["email"].lower()))


class ChangeEmailForm(AddressForm, PasswordForm):
    field_order = ["email", "password"]


class TokenForm(forms.Form):
    name = forms.CharField(max_length=60, help_text="To tell it from your others, such as “laptop bot”.")
    access = forms.ChoiceField(
        choices=[("read", "Read only"), ("trade", "Read, trade and make changes")],
        initial="read",
        widget=forms.RadioSelect,
    )
    key = forms.CharField(widget=forms.HiddenInput, initial=secrets.token_urlsafe, required=False)

    def clean_key(self) -> str:
        return str(self.cleaned_data["key"] or secrets.token_urlsafe())
