import pytest
from django.core.mail import EmailMessage

from accounts.models import OutgoingMail
from accounts.outbox import queue_mail, send_due_mail
from peerrev.core import environment
from tests.support.mail_server import mail_server

pytestmark = [pytest.mark.django_db, pytest.mark.filterwarnings("ignore:Session.login_data")]


@pytest.fixture(params=["smtp+tls", "smtp+ssl"])
def server(request, tmp_path, settings, monkeypatch):
    with mail_server(tmp_path, request.param) as server:
        settings.EMAIL_URL = server.url
        for name, value in environment.mail(server.url).items():
            setattr(settings, name, value)
        monkeypatch.setenv("SSL_CERT_FILE", server.authority)
        yield server


def send(*addresses):
    queue_mail(EmailMessage("Grüße", "Erdős’s link", to=list(addresses)), user=None)
    return send_due_mail()


def test_mail_arrives_whole_and_an_unknown_mailbox_stops_none(server):
    assert send("nobody@example.org", "a@example.org") == 1
    (message,) = server.messages
    assert (message["To"], message["Subject"]) == ("a@example.org", "Grüße")
    assert message.get_content().strip() == "Erdős’s link"
    assert OutgoingMail.objects.get().is_refused


def test_nothing_goes_to_a_server_whose_certificate_is_not_trusted(server, monkeypatch):
    monkeypatch.delenv("SSL_CERT_FILE")
    assert (send("a@example.org"), server.messages) == (0, [])
    assert "certificate verify failed" in OutgoingMail.objects.get(is_refused=False).problem


def test_with_a_wrong_password_mail_waits_and_says_why(server, settings):
    settings.EMAIL_HOST_PASSWORD = "wrong"
    assert send("a@example.org") == 0
    assert "SMTPAuthenticationError" in OutgoingMail.objects.get(is_refused=False).problem
