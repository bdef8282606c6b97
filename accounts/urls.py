from django.urls import include, path, re_path

from accounts.views import email, passwords, settings, tokens, two_factor

urlpatterns = [
    path("settings/", settings.settings_page, name="settings"),
    path("tokens/", tokens.tokens, name="tokens"),
    path("tokens/<int:token_id>/revoke/", tokens.revoke, name="revoke-token"),
    # These stand in for allauth's own, at the same addresses and under the same names.
    path("email/", email.email, name="account_email"),
    path("confirm-email/", email.awaiting_confirmation, name="account_email_verification_sent"),
    re_path(r"^confirm-email/(?P<key>[-:\w]+)/$", email.ConfirmEmail.as_view(), name="account_confirm_email"),
    path("password/change/", passwords.ChangePassword.as_view(), name="account_change_password"),
    path("password/reset/", passwords.ResetPassword.as_view(), name="account_reset_password"),
    path("2fa/totp/activate/", two_factor.turn_on, name="mfa_activate_totp"),
    path("2fa/totp/deactivate/", two_factor.turn_off, name="mfa_deactivate_totp"),
    path(
        "2fa/recovery-codes/generate/",
        two_factor.MakeRecoveryCodes.as_view(),
        name="mfa_generate_recovery_codes",
    ),
    path("", include("allauth.urls")),
]
