from django.urls import path

from peerrev.moderation.reports import views

urlpatterns = [
    path("report/<slug:kind>/<path:spelling>/", views.report, name="report"),
    path("labs/<int:lab_id>/comments/<int:comment_id>/report/", views.lab_comment, name="lab-report"),
]
