from django.urls import path

from peerrev.labs import suggesting
from peerrev.labs.cards import pages, views
from peerrev.labs.cards.undoing import undo_suggestion

_SUGGESTION = "labs/<int:lab_id>/card/<int:suggestion_id>"

urlpatterns = [
    path("labs/<int:lab_id>/league/", pages.league, name="lab-league"),
    path("labs/<int:lab_id>/picks/", pages.picks, name="lab-picks"),
    path("labs/card/", views.refresh, name="lab-card-refresh"),
    path("labs/card/suggest/", views.choose, name="lab-card-choose"),
    path("labs/<int:lab_id>/card/suggest/", views.suggest, name="lab-card-suggest"),
    path(f"{_SUGGESTION}/vote/", views.act, {"service": suggesting.vote}, name="lab-card-vote"),
    path(f"{_SUGGESTION}/unvote/", views.act, {"service": suggesting.take_back_vote}, name="lab-card-unvote"),
    path(f"{_SUGGESTION}/undo/", views.act, {"service": undo_suggestion}, name="lab-card-undo"),
]
