"""What chat programs show for a link to a word. It has settled figures only, so a trade expires nothing."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

from accounts import rate_limits
from market.amounts import as_price, show_number
from market.models import Tally, Word
from market.refusals import UnknownWord
from market.words.history import recent_path
from market.words.vocabulary import find_word
from papers.caching import remember
from papers.edition import Topic
from papers.phrases import asking, pictures
from papers.phrases.charts import chart_of
from papers.phrases.points import Point


def preview_tags(word: Word) -> dict[str, str]:
    latest = recent_path(word).latest
    # The day makes it a new address, or chat programs would go on showing the picture that they have.
    address = reverse("word-preview", args=[word.slug], query={"on": str(latest.day)} if latest else None)
    return {
        "description": f"{_standing(word)}. Its price follows how many of arXiv’s new abstracts use it.",
        "address": settings.PUBLIC_URL + word.get_absolute_url(),
        "picture": settings.PUBLIC_URL + address,
    }


@require_safe
def picture(request: HttpRequest, spelling: str) -> HttpResponse:
    try:
        word = find_word(spelling)
    except UnknownWord as error:
        raise Http404(str(error)) from error

    def draw() -> bytes:
        rate_limits.charge(asking.PICTURES, request)
        chart = chart_of({word.name: _usage(word)})
        note = f"Uses per 1,000 new papers, {chart.span}" if chart else ""
        return pictures.picture_of(chart, title=word.name, subtitle=_standing(word), note=note)

    topics = [Topic.MARKET, Topic.WORDS]
    png = remember(("word preview", word.id), draw, weight=pictures.WEIGHT, depends_on=topics)
    return pictures.picture_response(png)


def _standing(word: Word) -> str:
    if word.state == Word.State.DELISTED:
        return "A word that has left the market"
    latest = recent_path(word).latest
    price = f", last settled at {show_number(as_price(latest.price))}" if latest else ""
    return f"A word on the play-money market{price}"


def _usage(word: Word) -> list[Point]:
    used = dict(word.usages.values_list("tally", "used_by"))
    tallies = Tally.objects.order_by("day")
    if word.state == Word.State.DELISTED:  # it has not been counted since
        tallies = tallies.filter(day__lte=max(used)) if used else tallies.none()
    return [Point(day, used.get(day, 0), papers) for day, papers in tallies.values_list("day", "new_papers")]
