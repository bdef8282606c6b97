from django.urls import path

from peerrev.digest import views

urlpatterns = [
    path("digest/", views.digest_settings, name="digest-settings"),
    path("digest/unsubscribe/<slug:token>/", views.unsubscribe, name="digest-unsubscribe"),
]
