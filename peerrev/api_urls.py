from django.urls import path, re_path
from django.views.generic import TemplateView
from drf_spectacular.views import SpectacularJSONAPIView

from peerrev.api import papers, portfolios, proposals, reading, reports, slashes, trades, words

app_name = "api"
urlpatterns = [
    path("schema/", SpectacularJSONAPIView.as_view(), name="schema"),
    path("docs/", TemplateView.as_view(template_name="api/docs.html"), name="docs"),
    path("categories/", papers.Categories.as_view(), name="categories"),
    path("listings/", papers.Listings.as_view(), name="listings"),
    path("papers/", papers.Papers.as_view(), name="papers"),
    path("papers/<arxiv_id:id>/", papers.OnePaper.as_view(), name="paper"),
    path("papers/<arxiv_id:id>/bibtex/", papers.Bibtex.as_view(), name="bibtex"),
    path("papers/<arxiv_id:id>/related/", papers.Related.as_view(), name="related"),
    path("search/", papers.Search.as_view(), name="search"),
    path("market/", words.Market.as_view(), name="market"),
    path("words/", words.Words.as_view(), name="words"),
    path("words/<str:word>/", words.OneWord.as_view(), name="word"),
    path("words/<str:word>/history/", words.WordHistory.as_view(), name="word-history"),
    path("words/<str:word>/papers/", words.WordPapers.as_view(), name="word-papers"),
    path("words/<str:word>/trades/", words.WordTrades.as_view(), name="word-trades"),
    path("words/<str:word>/quote/", trades.WordQuote.as_view(), name="quote"),
    path("trades/", trades.Trades.as_view(), name="trades"),
    path("orders/", trades.Orders.as_view(), name="orders"),
    path("orders/<int:id>/", trades.OneOrder.as_view(), name="order"),
    path("portfolio/", portfolios.OwnPortfolio.as_view(), name="portfolio"),
    path("portfolio/history/", portfolios.WorthHistory.as_view(), name="worth-history"),
    path("portfolio/royalties/", portfolios.Royalties.as_view(), name="royalties"),
    path("portfolio/royalties/<day:day>/", portfolios.Payments.as_view(), name="payments"),
    path("statement/", portfolios.Statement.as_view(), name="statement"),
    path("rankings/", portfolios.Rankings.as_view(), name="rankings"),
    path("players/<str:handle>/", portfolios.Player.as_view(), name="player"),
    path("me/", reading.Me.as_view(), name="me"),
    path("me/papers/", reading.YourPapers.as_view(), name="your-papers"),
    path("me/read/<day:day>/", reading.ReadMark.as_view(), name="read-mark"),
    path("watches/", reading.Watches.as_view(), name="watches"),
    path("watches/<int:id>/", reading.OneWatch.as_view(), name="watch"),
    path("library/", reading.Library.as_view(), name="library"),
    path("library/<arxiv_id:id>/", reading.OneSaved.as_view(), name="saved"),
    path("trends/", proposals.Trends.as_view(), name="trends"),
    path("proposals/", proposals.Proposals.as_view(), name="proposals"),
    path("proposals/preview/", proposals.ProposalPreview.as_view(), name="proposal-preview"),
    path("proposals/<int:id>/", proposals.OneProposal.as_view(), name="proposal"),
    path("reports/", reports.Reports.as_view(), name="reports"),
    re_path(r"[^/]\Z", slashes.add_slash),
]
