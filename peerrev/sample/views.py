from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from accounts.models import User
from market.amounts import show_credits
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
    if upcoming and is_offered and (day := listings.publish(number=upcoming)):
        trends.refresh()
        news = f"The listing of {day_name(day)} is out, and prices have moved."
        if isinstance(request.user, User) and (paid := portfolio_of(request.user).latest_royalty):
            news += f" Its papers paid you {show_credits(paid)} in royalties."
        messages.success(request, news)
    return redirect_back(request)
