from django.urls import path

from peerrev.moderation.reports import views

urlpatterns = [path("report/<slug:kind>/<path:spelling>/", views.report, name="report")]
