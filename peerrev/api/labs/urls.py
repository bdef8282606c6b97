from django.urls import URLPattern, URLResolver, include, path

from peerrev.api.labs import comments, labs, members, suggestions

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
]
urlpatterns = [
    path("", labs.Labs.as_view(), name="labs"),
    path("join/", labs.Join.as_view(), name="lab-join"),
    path("<int:lab_id>/", include(_OF_A_LAB)),
]
