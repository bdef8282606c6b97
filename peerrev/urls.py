from django.urls import include, path

from peerrev.desk.admin import desk
from peerrev.sample import views as sample

urlpatterns = [
    path("", include("peerrev.desk.home.urls")),
    path("", include("peerrev.desk.feeds.urls")),
    path("", include("peerrev.desk.digest.urls")),
    path("", include("papers.library.urls")),
    path("", include("papers.search.urls")),
    path("", include("papers.urls")),
    path("", include("papers.reading.urls")),
    path("", include("market.urls")),
    path("", include("market.proposals.urls")),
    path("", include("peerrev.desk.reports.urls")),
    path("accounts/", include("peerrev.desk.personal_data.urls")),
    path("accounts/", include("accounts.urls")),
    path("api/v1/", include("peerrev.api.urls")),
    path("sample/publish/", sample.publish, name="sample-publish"),
    path("admin/", desk.urls),
]

handler400 = "peerrev.errors.bad_request"
handler403 = "peerrev.errors.forbidden"
handler404 = "peerrev.errors.not_found"
handler429 = "peerrev.errors.too_many_requests"  # allauth looks for this name
handler500 = "peerrev.errors.server_error"
