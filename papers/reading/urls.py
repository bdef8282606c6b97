from django.urls import path

from papers.reading.views import watching

urlpatterns = [
    path("watch/", watching.watch_search, name="watch-search"),
    path("watch/<str:code>/", watching.watch, name="watch"),
]
