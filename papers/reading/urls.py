from django.urls import path

from papers.reading import views

urlpatterns = [path("watch/<str:code>/", views.watch, name="watch")]
