import re
from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache

from django import template
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from accounts.models import User
from accounts.users import signed_in
from market import amounts
from market.charts import sparkline_points
from market.models import Word
from market.players import paid_papers, portfolios
from market.words.history import Point
from market.words.movers import movers_for
from market.words.vocabulary import current_matcher
from papers.caching import remember, using_cache
from papers.edition import Topic
from papers.reading.unread import Reader
from papers.taxonomy import Subject
from peerrev.core.per_request import once_a_request

register = template.Library()
register.filter("credits", amounts.show_credits)
register.filter("price", amounts.show_price)
register.filter("shares", amounts.show_shares)
register.simple_tag(paid_papers.paid_by)


@register.simple_tag
def own_portfolio(request: HttpRequest) -> portfolios.Portfolio:
    return _own_portfolio(request)


@once_a_request
def _own_portfolio(request: HttpRequest) -> portfolios.Portfolio:
    """One query serves the strip, the margin and the tint of the reader's words."""
    return portfolios.portfolio_of(signed_in(request))


def _held_slugs(request: HttpRequest) -> frozenset[str]:
    return frozenset(position.word.slug for position in _own_portfolio(request).positions)


@register.filter
def highlight(abstract_html: str) -> SafeString:
    """Takes the typesetter's HTML, which is safe already."""
    return mark_safe(current_matcher().highlight(abstract_html, _opening_tag))


@lru_cache(maxsize=4096)
def _opening_tag(slug: str, is_repeat: bool) -> str:
    link = _inline("market/tags/highlight.html", slug=slug, is_repeat=is_repeat)
    return link.removesuffix("</a>").replace(" >", ">")  # the matcher closes it


@register.simple_block_tag
def tint_holdings(content: SafeString, request: HttpRequest) -> SafeString:
    """Mark the reader's own words in cached HTML. Text cannot pose as a highlight: its `<` is escaped."""
    own = _own_highlights(request)
    return mark_safe(own.sub(lambda tag: f"{tag[0]} data-held", content)) if own else content


@once_a_request
def _own_highlights(request: HttpRequest) -> re.Pattern[str] | None:
    held = _held_slugs(request) if isinstance(request.user, User) else None
    return re.compile(f'<a data-word="(?:{"|".join(map(re.escape, sorted(held)))})"') if held else None


@register.simple_tag
def words_in(abstract_html: str) -> list[Word]:
    slugs = current_matcher().words_in(abstract_html)
    return list(Word.objects.filter(slug__in=slugs).order_by("slug"))


@register.simple_tag(takes_context=True)
def movers_strip(context: template.Context) -> SafeString:
    request = context.get("request")
    held: frozenset[str] = frozenset()
    watched: frozenset[Subject] = frozenset()

    def render() -> str:
        movers = movers_for(held=held, watched=watched)
        return render_to_string("market/_movers_strip.html", {"movers": movers})

    with using_cache():  # after a POST too, whose writing is over by now: finding a subject's words is slow
        if request and isinstance(getattr(request, "user", None), User):
            held = _held_slugs(request)
            watched = frozenset(filter(None, (watch.subject for watch in Reader.of(request).watches)))
        return mark_safe(remember(("movers strip", held, watched), render, depends_on=[Topic.MARKET]))


@register.simple_tag
def margin_row(position: portfolios.Position) -> SafeString:
    """Most pages have eight, and a word at a price looks the same to all who hold it."""
    return _margin_row(position.word.slug, position.word.name, position.word.price, position.change)


@lru_cache(maxsize=4096)
def _margin_row(slug: str, name: str, price: int, percent: Decimal | None) -> SafeString:
    return _inline("market/tags/margin_row.html", slug=slug, name=name, price=price, percent=percent)


@register.filter
def gain(money: int) -> SafeString:
    """With a sign and a colour."""
    return _inline("market/tags/gain.html", money=money, shown=amounts.show_credits(money))


@register.filter
def outcome(money: int) -> SafeString:
    """For after "you": gained 12.00, lost 145.00, or broke even."""
    return _inline("market/tags/outcome.html", money=money, shown=amounts.show_credits(abs(money)))


@register.filter
def small_credits(money: int) -> str:
    """One paper can pay less than two decimals show."""
    shown = amounts.show_credits(money)
    return "under 0.01" if money and shown == "0.00" else shown


@register.filter
def change(percent: Decimal | None, decimals: int = 1) -> SafeString:
    if percent is None:
        return SafeString()
    rounded = round(percent, decimals)
    return _change(f"{abs(rounded):,}", sign=(rounded > 0) - (rounded < 0))


@lru_cache(maxsize=4096)  # the market's table has hundreds, and few of them differ
def _change(shown: str, *, sign: int) -> SafeString:
    return _inline("market/tags/change.html", shown=shown, sign=sign)


@register.inclusion_tag("market/tags/sparkline.html")
def sparkline(points: Sequence[Point], price: int) -> dict[str, object]:
    """The settled prices, ending at the price now."""
    prices = [*(point.price for point in points[:-1]), price]
    return {"prices": prices, "line": sparkline_points(prices)}


def _inline(template_name: str, **context: object) -> SafeString:
    """For the middle of a sentence, where a line break would show as a space."""
    return mark_safe(render_to_string(template_name, context).strip())
