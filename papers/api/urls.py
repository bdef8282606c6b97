from django.urls import path

from papers.api import views

urlpatterns = [
    path("papers/", views.PaperList.as_view(), name="papers"),
    path("papers/<arxiv_id:id>/", views.PaperDetail.as_view(), name="paper"),
]
