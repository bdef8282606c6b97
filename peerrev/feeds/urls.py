from django.urls import path

from peerrev.feeds import personal, views

urlpatterns = [
    path("papers/atom/", views.listing_feed, name="listing-feed"),
    path("papers/<str:codes>/atom/", views.listing_feed, name="listing-feed"),
    path("search/atom/", views.search_feed, name="search-feed"),
    path("words/<str:spelling>/atom/", views.word_feed, name="word-feed"),
    path("feeds/", personal.feed_settings, name="feed-settings"),
    path("feeds/<slug:secret>/atom/", personal.personal_feed, name="personal-feed"),
]
