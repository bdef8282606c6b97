from django.urls import path

from market.proposals import views

urlpatterns = [
    path("market/trends/", views.trends_page, name="trends"),
    path("market/propose/", views.propose, name="propose"),
    path("market/proposals/", views.own_proposals, name="proposals"),
    path("market/proposals/<int:proposal_id>/withdraw/", views.withdraw, name="withdraw-proposal"),
]
