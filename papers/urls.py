from django.urls import path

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
    path("abs/<arxiv_id:spelling>/", paper),  # arXiv's own address, with only the host changed
]
