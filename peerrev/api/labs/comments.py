"""Comments under a suggestion, and reporting one."""

from rest_framework import serializers as fields
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import rate_limits
from peerrev.api.endpoint import PageQuery, Serializer, describe, list_of, newest_first
from peerrev.api.fields import AnyCaseChoice
from peerrev.api.labs.endpoint import LabEndpoint
from peerrev.api.reports import Report
from peerrev.labs import access, comments
from peerrev.labs.models import LONGEST_COMMENT
from peerrev.moderation.reports.filing import GROUNDS, LONGEST_TEXT, report_comment


class NewComment(Serializer):
    text = fields.CharField(help_text=f"Plain text with $formulas$, of up to {LONGEST_COMMENT:,} characters.")


class Comment(Serializer):
    id = fields.IntegerField()
    author = fields.CharField()
    text = fields.CharField(help_text="As typed, TeX included.")
    html = fields.CharField(help_text="With MathML.")
    created_at = fields.DateTimeField()


class CommentReport(Serializer):
    ground = AnyCaseChoice([ground.value for ground in GROUNDS["comment"]])
    text = fields.CharField(default="", allow_blank=True, max_length=LONGEST_TEXT)


class Comments(LabEndpoint):
    @describe("List comments", list_of(Comment), query=PageQuery)
    def get(self, request: Request, lab_id: int, suggestion_id: int) -> Response:
        """Newest first."""
        suggestion = access.suggestion_in(self.member(lab_id).lab, suggestion_id)
        return self.results(Comment, *newest_first(comments.comments_on(suggestion), self.query(PageQuery)))

    @describe("Comment", Comment, status=201, body=NewComment)
    def post(self, request: Request, lab_id: int, suggestion_id: int) -> Response:
        """The same words twice running are one comment, so a retry is safe."""
        member = self.member(lab_id)
        comment = comments.add_comment(member=member, suggestion_id=suggestion_id, **self.body(NewComment))
        return Response(Comment(comment).data, status=201)


class OneComment(LabEndpoint):
    @describe("Delete a comment", None, status=204)
    def delete(self, request: Request, lab_id: int, comment_id: int) -> Response:
        """Your own. An owner deletes any."""
        comments.delete_comment(member=self.member(lab_id), comment_id=comment_id)
        return Response(status=204)


class Reports(LabEndpoint):
    limits = {"POST": rate_limits.REPORTS}

    @describe("Report a comment", Report, status=201, body=CommentReport)
    def post(self, request: Request, lab_id: int, comment_id: int) -> Response:
        """The site's moderators see the comment and who wrote it, and nothing else of the lab."""
        member = self.member(lab_id)
        report = report_comment(member=member, comment_id=comment_id, **self.body(CommentReport))
        return Response(Report(report).data, status=201)
