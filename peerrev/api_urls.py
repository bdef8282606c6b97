from django.urls import include, path

app_name = "api"
urlpatterns = [
    path("", include("papers.api.urls")),
    path("", include("market.api.urls")),
]
