from django.urls import path

from papers.reading.views import picking, settings, watching

urlpatterns = [
    path("watch/", watching.watch_search, name="watch-search"),
    path("watch/<str:code>/", watching.watch, name="watch"),
    path("reading/", settings.reading_settings, name="reading-settings"),
    path("reading/categories/", picking.pick_categories, name="pick-categories"),
    path("reading/layout/", settings.choose_layout, name="choose-layout"),
    path("combine/", picking.combine, name="combine"),
]
