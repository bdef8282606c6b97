from typing import Any

from django.core.management import CommandError

from market.models import Player, Trade, Transfer
from peerrev.operations.auditing import audit_findings
from peerrev.operations.command import SiteCommand


class Command(SiteCommand):
    help = "Work out cash, holdings, royalties and calls again from the records. Exits 1 on any difference."

    def handle(self, **options: Any) -> None:
        findings = audit_findings()
        for finding in findings:
            self.stdout.write(f"{finding}.")
        if findings:
            raise CommandError(f"The audit found {len(findings):,} difference(s).")
        self.stdout.write(
            f"The books are clean. Players: {Player.objects.count():,}. Trades: {Trade.objects.count():,}. "
            f"Transfers: {Transfer.objects.count():,}."
        )
