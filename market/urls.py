from django.urls import path

from market.views import orders, overview, players, portfolio, ticket, word, word_preview

urlpatterns = [
    path("market/", overview.market, name="market"),
    path("how-it-works/", overview.how_it_works, name="how-it-works"),
    path("words/<str:spelling>/", word.word_page, name="word"),
    path("words/<str:spelling>/preview.png", word_preview.picture, name="word-preview"),
    path("words/<str:spelling>/ticket/", ticket.ticket, name="ticket"),
    path("words/<str:spelling>/quote/", ticket.quote, name="quote"),
    path("words/<str:spelling>/start/", ticket.start, name="start-trade"),
    path("words/<str:spelling>/trade/", ticket.trade, name="trade"),
    path("orders/<int:order_id>/cancel/", orders.cancel, name="cancel-order"),
    path("portfolio/", portfolio.portfolio, name="portfolio"),
    path("portfolio/margin/", portfolio.margin, name="portfolio-margin"),
    path("portfolio/royalties/", portfolio.royalties, name="royalties"),
    path("portfolio/royalties/<day:day>/", portfolio.payday, name="payday"),
    path("portfolio/statement/", portfolio.statement_page, name="statement"),
    path("portfolio/statement.csv", portfolio.statement_csv, name="statement-csv"),
    path("portfolio/privacy/", players.privacy_page, name="player-privacy"),
    path("leaderboard/", players.leaderboard, name="leaderboard"),
    path("players/<str:handle>/", players.profile, name="player"),
]
