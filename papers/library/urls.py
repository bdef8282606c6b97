from django.urls import path

from papers.library import views

urlpatterns = [
    path("library/", views.library, name="library"),
    path("library/export.bib", views.export, {"kind": "bibtex"}, name="library-bibtex"),
    path("library/export.csv", views.export, {"kind": "csv"}, name="library-csv"),
    path("paper/<arxiv_id:spelling>/bibtex/", views.bibtex, name="paper-bibtex"),
    path("paper/<arxiv_id:spelling>/save/", views.save, name="paper-save"),
    path("paper/<arxiv_id:spelling>/unsave/", views.unsave, name="paper-unsave"),
]
