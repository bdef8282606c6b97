"""allauth's forms, in the site's own words."""

from typing import Any

from allauth.account import forms as allauth


class SignInForm(allauth.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].label = "Handle or email"
        self.fields["login"].widget.attrs |= {"autocomplete": "username", "autocapitalize": "none"}
        self.fields["password"].help_text = ""
        _drop_placeholders(self)


class SignUpForm(allauth.SignupForm):  # type: ignore[misc]
    field_order = ["username", "email", "password1"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].label = "Handle"
        self.fields["username"].help_text = "Public: it names you in the rankings."
        self.fields["username"].widget.attrs["autocapitalize"] = "none"
        self.fields["email"].help_text = "Private: for signing in and resetting your password."
        self.fields["password1"].help_text = "At least 8 characters, and not a common one."
        _drop_placeholders(self)


def _drop_placeholders(form: Any) -> None:
    for field in form.fields.values():
        field.widget.attrs.pop("placeholder", None)
