from django.urls import URLPattern, URLResolver, include, path

from peerrev.api.labs import comments, labs, members, reading, sharing, suggestions

_OF_A_SUGGESTION = [
    path("", suggestions.OneSuggestion.as_view(), name="lab-suggestion"),
    path("vote/", suggestions.Vote.as_view(), name="lab-vote"),
    path("presenter/", suggestions.Presenter.as_view(), name="lab-presenter"),
    path("discussed/", suggestions.Discussed.as_view(), name="lab-discussed"),
    path("comments/", comments.Comments.as_view(), name="lab-comments"),
]
_OF_A_LAB: list[URLPattern | URLResolver] = [
    path("", labs.OneLab.as_view(), name="lab"),
    path("invitation/", labs.Invitation.as_view(), name="lab-invitation"),
    path("members/", members.Members.as_view(), name="lab-members"),
    path("members/<str:handle>/", members.OneMember.as_view(), name="lab-member"),
    path("suggestions/", suggestions.Suggestions.as_view(), name="lab-suggestions"),
    path("suggestions/<int:suggestion_id>/", include(_OF_A_SUGGESTION)),
    path("order/", suggestions.Order.as_view(), name="lab-order"),
    path("comments/<int:comment_id>/", comments.OneComment.as_view(), name="lab-comment"),
    path("comments/<int:comment_id>/report/", comments.Reports.as_view(), name="lab-report"),
    path("archive/", reading.Archive.as_view(), name="lab-archive"),
    path("archive/bibtex/", reading.Bibtex.as_view(), name="lab-bibtex"),
    path("picks/", reading.Picks.as_view(), name="lab-picks"),
    path("league/", reading.League.as_view(), name="lab-league"),
    path("me/", sharing.Choices.as_view(), name="lab-choices"),
    path("addresses/<slug:kind>/", sharing.Address.as_view(), name="lab-address"),
]
urlpatterns = [
    path("", labs.Labs.as_view(), name="labs"),
    path("join/", labs.Join.as_view(), name="lab-join"),
    path("<int:lab_id>/", include(_OF_A_LAB)),
]
