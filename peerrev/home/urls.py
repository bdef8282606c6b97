from django.urls import path

from peerrev.home import marking, views

urlpatterns = [
    path("", views.home, name="home"),
    path("day/<day:day>/", views.your_papers, name="your-day"),
    path("mark-read/", marking.mark_read, name="mark-read"),
    path("day/<day:day>/mark-read/", marking.mark_read, name="mark-read"),
]
