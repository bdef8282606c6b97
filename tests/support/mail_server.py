"""A real mail server on loopback, which wants TLS and a password."""

import asyncio
import email
import email.policy
import ssl
from contextlib import contextmanager

import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.support.processes import free_port
from tests.support.services import PATIENCE


class MailServer:
    def __init__(self, url, authority):
        self.url, self.authority = url, authority  # as for EMAIL_URL and SSL_CERT_FILE
        self.messages, self.hangs, self.kept_waiting = [], False, 0

    async def handle_RCPT(self, server, session, envelope, address, options):
        self.kept_waiting += self.hangs
        while self.hangs:
            await asyncio.sleep(0.05)
        if address.startswith("nobody@"):
            return "550 No such mailbox"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        assert session.authenticated and server.transport.get_extra_info("ssl_object")
        self.messages.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"


@contextmanager
def mail_server(folder, scheme="smtp+tls"):
    """`smtp+tls` is STARTTLS, and `smtp+ssl` TLS from the first byte."""
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(path := str(folder / "mail-authority.pem"))
    port = free_port()
    handler = MailServer(f"{scheme}://site:p%40ss@127.0.0.1:{port}", path)
    starting = {"tls_context": context, "require_starttls": True}
    controller = Controller(
        handler,
        hostname="127.0.0.1",
        port=port,
        server_hostname="mail.example.org",
        ready_timeout=PATIENCE,
        authenticator=lambda *call: AuthResult(success=tuple(call[-1]) == (b"site", b"p@ss"), handled=False),
        **(starting if scheme == "smtp+tls" else {"ssl_context": context, "auth_require_tls": False}),
    )
    controller.start()
    try:
        yield handler
    finally:
        handler.hangs = False
        controller.stop()
