from datetime import date, timedelta
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from accounts.models import User
from market.amounts import show_credits
from market.calls.progress import progress_of
from market.calls.results import results_between
from market.calls.wording import verdict
from market.models import Call
from market.players.portfolios import portfolio_of
from market.proposals import trends
from papers.display.day_names import day_name
from peerrev.core.redirects import redirect_back
from peerrev.sample import listings


@csrf_exempt  # the button is on visitors' cached pages, which hold no token; the origin is checked instead
@require_POST
def publish(request: HttpRequest) -> HttpResponse:
    if not settings.SAMPLE:
        raise Http404
    if urlsplit(request.headers.get("Origin", f"//{request.get_host()}")).netloc != request.get_host():
        raise PermissionDenied("Listings are published from this site's own pages.")
    upcoming = listings.next_listing()
    # The form names the listing that it offered, so that a double click publishes only one.
    is_offered = upcoming and request.POST.get("number", str(upcoming)) == str(upcoming)
    if not (upcoming and is_offered):
        return redirect_back(request)
    waiting = progress_of(Call.objects.open().filter(player=request.user.pk).order_by("id")[:1])
    count = waiting[0].listings_left if waiting and request.POST.get("until") == "decided" else 1
    days = [day for number in range(upcoming, upcoming + count) if (day := listings.publish(number=number))]
    if days:
        trends.refresh()
        messages.success(request, _news(request, days))
    return redirect_back(request)


def _news(request: HttpRequest, days: list[date]) -> str:
    news = f"The listing of {day_name(days[-1])} is out, and prices have moved."
    if len(days) > 1:
        news = f"{len(days)} listings are out, up to {day_name(days[-1])}, and prices have moved."
    if not isinstance(request.user, User):
        return news
    if paid := portfolio_of(request.user).latest_royalty:
        whose = "Its" if len(days) == 1 else "The last one’s"
        news += f" {whose} papers paid you {show_credits(paid)} in royalties."
    for result in results_between(request.user, after=days[0] - timedelta(days=1), through=days[-1]):
        news += f" Your call on “{result.call.text}” was {verdict(result).lower()}."
    return news
