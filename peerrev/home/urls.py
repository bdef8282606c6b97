from django.urls import path

from peerrev.home import views

urlpatterns = [
    path("", views.home, name="home"),
    path("day/<day:day>/", views.your_papers, name="your-day"),
    path("mark-read/", views.mark_read, name="mark-read"),
    path("day/<day:day>/mark-read/", views.mark_read, name="mark-read"),
]
