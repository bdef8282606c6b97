from django.contrib import admin
from django.urls import include, path
from django.views.generic import RedirectView

from peerrev.sample import views as sample

urlpatterns = [
    path("", RedirectView.as_view(pattern_name="listing"), name="home"),
    path("", include("papers.urls")),
    path("", include("papers.reading.urls")),
    path("", include("market.urls")),
    path("accounts/", include("accounts.urls")),
    path("api/v1/", include("peerrev.api_urls")),
    path("sample/publish/", sample.publish, name="sample-publish"),
    path("admin/", admin.site.urls),
]

handler400 = "peerrev.errors.bad_request"
handler403 = "peerrev.errors.forbidden"
handler404 = "peerrev.errors.not_found"
handler500 = "peerrev.errors.server_error"
