from django.urls import path

from market.views import portfolio, word

urlpatterns = [
    path("words/<str:spelling>/", word.word_page, name="word"),
    path("portfolio/", portfolio.portfolio, name="portfolio"),
    path("portfolio/margin/", portfolio.margin, name="portfolio-margin"),
]
