from django.urls import path
from django.views.generic import RedirectView

urlpatterns = [
    path("market/trends/", RedirectView.as_view(pattern_name="listing"), name="trends"),
    path("market/propose/", RedirectView.as_view(pattern_name="listing"), name="propose"),
]
