from django.urls import include, path

from accounts.views import email, settings, tokens

urlpatterns = [
    path("settings/", settings.settings_page, name="settings"),
    path("email/", email.email, name="account_email"),
    path("tokens/", tokens.tokens, name="tokens"),
    path("tokens/<int:token_id>/revoke/", tokens.revoke, name="revoke-token"),
    path("", include("allauth.urls")),
]
