from django.urls import path

from papers.search.views import search

urlpatterns = [path("search/", search, name="search")]
