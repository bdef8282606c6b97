import ipaddress
import logging
import os
import socket
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser
from django.db import connection

from accounts.checks import check_sender
from accounts.models import User
from papers.arxiv.rounds import note_restart
from papers.edition import is_live
from papers.models import Listing
from peerrev.core import environment
from peerrev.labs.chat import hosts as chat_hosts
from peerrev.operations import database_triggers, jobs, scheduler
from peerrev.operations.command import SiteCommand
from peerrev.operations.server import run_web_server
from peerrev.sample.players import MODERATOR, moderator_password

logger = logging.getLogger("peerrev.serve")


class Command(SiteCommand):
    help = "Serve the site, and keep it up to date with arXiv."
    may_upgrade_server = True

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--host", default="127.0.0.1", help="the address to listen on (default: loopback)"
        )
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--offline", action="store_true", help="never contact arXiv or a chat service")
        parser.add_argument("--workers", type=int, default=1, help="web processes (default: 1)")

    def handle(self, host: str, port: int, offline: bool, workers: int, **options: Any) -> None:
        if workers < 1:
            raise CommandError("--workers must be at least 1.")
        address = _free_address(host, port)
        database_triggers.install()  # in case an upgrade was interrupted
        shown_host = "127.0.0.1" if address.is_unspecified else f"[{host}]" if ":" in host else host
        # Links in mail need this port, both here and in the web processes, which load their own settings.
        url = settings.PUBLIC_URL if environment.text("PEERREV_PUBLIC_URL") else f"http://{shown_host}:{port}"
        settings.PUBLIC_URL = os.environ["PEERREV_PUBLIC_URL"] = url
        if offline:
            settings.CHAT_HOSTS = chat_hosts.only_loopback(settings.CHAT_HOSTS)
            os.environ["PEERREV_CHAT_HOSTS"] = ",".join(settings.CHAT_HOSTS) or chat_hosts.NONE
        follows_arxiv = not (offline or settings.SAMPLE)
        self._greet(url, is_loopback=address.is_loopback, follows_arxiv=follows_arxiv)
        if address.is_unspecified and url.startswith("http://127.0.0.1"):
            self.stdout.write(
                "To be reached from other machines, set PEERREV_PUBLIC_URL to the address they use."
            )
        self.stdout.flush()
        logger.info("Serving on %s port %d, with %s.", address, port, connection.display_name)
        _warn_of_weak_settings()
        note_restart(will_fetch=follows_arxiv)
        connection.close()
        if not settings.REDIS_URL:
            scheduler.start(jobs.scheduled(with_arxiv=follows_arxiv))
        run_web_server(address=str(address), port=port, workers=workers)

    def _greet(self, url: str, *, is_loopback: bool, follows_arxiv: bool) -> None:
        self.stdout.write(f"Peer Revenue is at {url}/ (Ctrl-C stops it). Its data is in {settings.DATA_DIR}.")
        if settings.SAMPLE:
            self.stdout.write("This is the sample edition: its papers and players are invented.")
            if is_loopback:
                self.stdout.write(
                    f"To moderate, sign in at {url}/admin/ as {MODERATOR}, password {moderator_password()}"
                )
            return
        if settings.REDIS_URL:
            self.stdout.write(
                "REDIS_URL is set, so background work, such as following arXiv, is left to "
                "`celery -A peerrev worker` and `celery -A peerrev beat`."
            )
        elif follows_arxiv and not is_live():
            self.stdout.write("Fetching the latest papers from arXiv. They appear as they arrive.")
        if not follows_arxiv and not Listing.objects.exists():
            self.stdout.write(
                "There are no papers yet. Try `peerrev import_papers FILE`, or `serve --sample`."
            )
        if not User.objects.filter(is_superuser=True).exists():
            self.stdout.write("There is no admin yet. Make one with `peerrev create_admin NAME`.")


def _warn_of_weak_settings() -> None:
    for warning in check_sender():
        logger.warning(warning.msg)
    if settings.SIGNUP_DOMAINS and not settings.EMAIL_URL:
        logger.warning(
            "PEERREV_SIGNUP keeps sign-up to some domains, but without EMAIL_URL no address is verified, "
            "so anyone can type one of theirs."
        )
    if settings.PUBLIC_URL.startswith("https://") and not settings.TRUSTED_PROXIES:
        logger.warning(
            "Set PEERREV_PROXIES, or all visitors will share the rate limits of the proxy's address."
        )


def _free_address(host: str, port: int) -> ipaddress.IPv4Address | ipaddress.IPv6Address:
    """Granian shares a port with any other granian, and two sites would then answer in turn."""
    if not 0 < port < 65536:
        raise CommandError("--port must be from 1 to 65535.")
    try:
        with socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        ) as probe:
            return ipaddress.ip_address(probe.getsockname()[0])
    except OSError as error:
        raise CommandError(
            f"Cannot listen on {host}:{port}: {error.strerror}. Try --port or --host."
        ) from error
