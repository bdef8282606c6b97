from django.urls import include, path

from peerrev.moderation.admin import desk
from peerrev.sample import views as sample
from peerrev.web.unsent import unsent

urlpatterns = [
    path("", include("peerrev.home.urls")),
    path("", include("peerrev.feeds.urls")),
    path("", include("peerrev.digest.urls")),
    path("", include("peerrev.labs.urls")),
    path("", include("peerrev.labs.cards.urls")),
    path("", include("peerrev.labs.sharing.urls")),
    path("", include("peerrev.labs.chat.urls")),
    path("", include("papers.library.urls")),
    path("", include("papers.phrases.urls")),
    path("", include("papers.picks.urls")),
    path("", include("papers.search.urls")),
    path("", include("papers.urls")),
    path("", include("papers.reading.urls")),
    path("", include("market.urls")),
    path("", include("market.calls.urls")),
    path("", include("market.proposals.urls")),
    path("", include("peerrev.moderation.reports.urls")),
    path("accounts/", include("peerrev.personal_data.urls")),
    path("accounts/", include("accounts.urls")),
    path("unsent/", unsent, name="unsent"),
    path("api/v1/", include("peerrev.api.urls")),
    path("sample/publish/", sample.publish, name="sample-publish"),
    path("admin/", desk.urls),
]

handler400 = "peerrev.web.errors.bad_request"
handler403 = "peerrev.web.errors.forbidden"
handler404 = "peerrev.web.errors.not_found"
handler429 = "peerrev.web.errors.too_many_requests"  # allauth looks for this name
handler500 = "peerrev.web.errors.server_error"
