from django.urls import path

from papers.picks import views, welcome

urlpatterns = [
    path("welcome/", welcome.begin, name="welcome"),
    path("interests/", views.interests_page, name="interests"),
    path("interests/<int:id>/", views.change_interest, name="interest"),
    path("interests/ratings/", views.current_ratings, name="current-ratings"),
    path("paper/<arxiv_id:spelling>/rate/", views.rate, name="paper-rate"),
]
