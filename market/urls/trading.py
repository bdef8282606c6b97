from django.urls import path

from market.views import orders, ticket

urlpatterns = [
    path("words/<str:spelling>/ticket/", ticket.ticket, name="ticket"),
    path("words/<str:spelling>/quote/", ticket.quote, name="quote"),
    path("words/<str:spelling>/start/", ticket.start, name="start-trade"),
    path("words/<str:spelling>/trade/", ticket.trade, name="trade"),
    path("orders/<int:order_id>/cancel/", orders.cancel, name="cancel-order"),
]
