from django.urls import path, re_path
from django.views.generic import RedirectView

from papers.views.listing import listing
from papers.views.paper import authors, paper

urlpatterns = [
    path("papers/", listing, name="listing"),
    path("papers/<day:day>/", listing, name="listing"),
    path("papers/<str:codes>/", listing, name="listing"),
    path("papers/<str:codes>/<day:day>/", listing, name="listing"),
    path("paper/<arxiv_id:spelling>/", paper, name="paper"),
    path("paper/<arxiv_id:spelling>/authors/", authors, name="paper-authors"),
    path("paper/<str:spelling>/", paper),  # to say what is wrong with it
    # arXiv's own addresses, with only the host changed
    path("abs/<arxiv_id:spelling>/", paper),
    path("pdf/<arxiv_id:spelling>/", paper),
    re_path(r"^list/(?P<codes>[\w.-]+)/(?:new|recent)/$", RedirectView.as_view(pattern_name="listing")),
]
