from django.urls import path

from market.calls.views import call, overview, ticket

urlpatterns = [
    path("calls/", overview.calls, name="calls"),
    path("calls/margin/", overview.margin, name="calls-margin"),
    path("calls/ranking/", overview.callers, name="callers"),
    path("calls/new/", ticket.ticket, name="call-ticket"),
    path("calls/start/", ticket.start, name="start-call"),
    path("calls/<int:call_id>/withdraw/", call.withdraw, name="withdraw-call"),
    path("calls/<int:call_id>-<slug:seal>/", call.call_page, name="call"),
    path("calls/<int:call_id>-<slug:seal>/preview.png", call.picture, name="call-preview"),
]
