from django.urls import path

from peerrev.personal_data import views

urlpatterns = [
    path("export/", views.export, name="export"),
    path("delete/", views.delete, name="delete-account"),
]
