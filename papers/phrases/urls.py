from django.urls import path

from papers.phrases import views

urlpatterns = [
    path("phrases/", views.phrases, name="phrases"),
    path("phrases/papers/", views.papers, name="phrase-papers"),
    path("phrases/counts.csv", views.spreadsheet, name="phrases-csv"),
    path("phrases/preview.png", views.preview, name="phrases-preview"),
    path("phrases/small/", views.small_chart, name="phrase-small-chart"),
]
