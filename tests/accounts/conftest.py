import pytest


@pytest.fixture
def with_mail(settings):
    settings.EMAIL_URL, settings.ACCOUNT_EMAIL_VERIFICATION = "smtp://mail.example", "optional"
    settings.ACCOUNT_EMAIL_NOTIFICATIONS = True
    settings.CONTACT = "keeper@example.org"


@pytest.fixture
def kept_to_domains(with_mail, settings):
    settings.SIGNUP_DOMAINS, settings.ACCOUNT_EMAIL_VERIFICATION = ["example.org"], "mandatory"
