from django.urls import path

from peerrev.labs.chat import views

urlpatterns = [
    path("labs/<int:lab_id>/chat/", views.chat, name="lab-chat"),
]
