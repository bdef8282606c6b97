from django.urls import path, re_path

from peerrev.labs.views import entrance, lists, people, settings, suggestions

_LAB = "labs/<int:lab_id>"
_SUGGESTION = f"{_LAB}/suggestions/<int:suggestion_id>"

urlpatterns = [
    path("labs/", entrance.labs, name="labs"),
    path("labs/join/", entrance.join, name="lab-join"),
    # A chat may take the sentence's punctuation for part of the link.
    re_path(r"^labs/join/(?P<secret>[^/]+)/[).,;!>]*$", entrance.follow_invitation, name="lab-invitation"),
    path(f"{_LAB}/", lists.lab, name="lab"),
    path(f"{_LAB}/order/", lists.order_by_votes, name="lab-order"),
    path(f"{_LAB}/projector/", lists.projector, name="lab-projector"),
    path(f"{_LAB}/archive/", lists.archive, name="lab-archive"),
    path(f"{_LAB}/archive.bib", lists.bibtex, name="lab-archive-bibtex"),
    path(f"{_SUGGESTION}/", suggestions.suggestion, name="lab-suggestion"),
    path(f"{_SUGGESTION}/act/", suggestions.act, name="lab-act"),
    path(f"{_SUGGESTION}/amend/", suggestions.amend, name="lab-amend"),
    path(f"{_SUGGESTION}/withdraw/", suggestions.withdraw, name="lab-withdraw"),
    path(f"{_LAB}/comments/<int:comment_id>/delete/", suggestions.delete_comment, name="lab-delete-comment"),
    path(f"{_LAB}/members/", people.everyone, name="lab-members"),
    path(f"{_LAB}/members/<str:handle>/remove/", people.remove, name="lab-remove"),
    path(f"{_LAB}/settings/", settings.settings, name="lab-settings"),
    path(f"{_LAB}/delete/", settings.delete, name="lab-delete"),
]
