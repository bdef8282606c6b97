from allauth.account.views import PasswordResetView
from django.urls import include, path

from accounts.forms import ResetForm
from accounts.views import email, settings, tokens

urlpatterns = [
    path("settings/", settings.settings_page, name="settings"),
    path("email/", email.email, name="account_email"),
    path("password/reset/", PasswordResetView.as_view(form_class=ResetForm), name="account_reset_password"),
    path("tokens/", tokens.tokens, name="tokens"),
    path("tokens/<int:token_id>/revoke/", tokens.revoke, name="revoke-token"),
    path("", include("allauth.urls")),
]
