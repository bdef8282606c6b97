"""Telling the moderators about a paper, a word or a player."""

from rest_framework import serializers as fields
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import rate_limits
from peerrev.api.endpoint import OwnEndpoint, Serializer, describe
from peerrev.api.fields import AnyCaseChoice
from peerrev.moderation import models
from peerrev.moderation.reports.filing import GROUNDS, LONGEST_TEXT, PUBLIC_KINDS, file_report
from peerrev.moderation.reports.targets import target_or_404

_GROUNDS = " ".join(f"For a {kind}: {', '.join(GROUNDS[kind])}." for kind in PUBLIC_KINDS)


class NewReport(Serializer):
    kind = AnyCaseChoice(PUBLIC_KINDS)
    target = fields.CharField(max_length=200, help_text="An arXiv id, a word or a handle.")
    ground = AnyCaseChoice(models.Report.Ground.values, help_text=_GROUNDS)
    text = fields.CharField(default="", allow_blank=True, max_length=LONGEST_TEXT)


class Report(Serializer):
    id = fields.IntegerField()
    ground = fields.CharField()
    text = fields.CharField()


class Reports(OwnEndpoint):
    limits = {"POST": rate_limits.REPORTS}

    @describe("Report", Report, status=201, body=NewReport)
    def post(self, request: Request) -> Response:
        """Reporting the same thing again, while the first report is open, rewrites it."""
        asked = self.body(NewReport)
        target = target_or_404(asked.pop("kind"), asked.pop("target"))
        return Response(Report(file_report(reporter=self.user, target=target, **asked)).data, status=201)
