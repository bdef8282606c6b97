from django.urls import path

from peerrev.labs.sharing import public, views

urlpatterns = [
    path("labs/<int:lab_id>/sharing/", views.sharing, name="lab-sharing"),
    path("labs/<int:lab_id>/markdown/", views.markdown, name="lab-markdown"),
    # Outside all that robots.txt forbids: some calendars heed it, and a crawler must see the `noindex`.
    path("shared/<slug:secret>/agenda/", public.agenda, name="shared-agenda"),
    path("shared/<slug:secret>/meetings.ics", public.calendar, name="shared-calendar"),
    path("shared/<slug:secret>/archive.bib", public.bibtex, name="shared-bibtex"),
    path("shared/<slug:secret>/unsubscribe/", public.unsubscribe, name="agenda-unsubscribe"),
]
