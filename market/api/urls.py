from django.urls import path

from market.api import views

urlpatterns = [
    path("words/", views.WordList.as_view(), name="words"),
    path("words/<str:word>/", views.WordDetail.as_view(), name="word"),
    path("trades/", views.Trades.as_view(), name="trades"),
    path("portfolio/", views.PortfolioDetail.as_view(), name="portfolio"),
]
