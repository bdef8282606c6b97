from django.urls import path

from papers.picks import views

urlpatterns = [
    path("interests/", views.interests, name="interests"),
    path("paper/<arxiv_id:spelling>/rate/", views.rate, name="paper-rate"),
]
