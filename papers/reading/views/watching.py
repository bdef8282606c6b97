"""The Watch buttons on listings and searches."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import salted_hmac
from django.views.decorators.http import require_http_methods

from accounts.models import User
from papers.reading import watches
from papers.reading.models import Watch
from papers.scopes import UnknownSubject, parse_scope
from peerrev.core.redirects import say_not_done

WISH_COOKIE = "wish_to_watch"
WISH_SECONDS = 24 * 3600


@require_http_methods(["GET", "POST"])
def watch(request: HttpRequest, code: str) -> HttpResponse:
    try:
        scope = parse_scope(code)
    except UnknownSubject as error:
        raise Http404(str(error)) from error
    if not scope.subjects:
        raise Http404("Pick a category to watch.")

    def change(user: User) -> None:
        if "stop" in request.POST:
            for subject in scope.subjects:
                watches.unwatch_subject(user=user, subject=subject)
        else:
            watches.watch_subjects(user=user, subjects=scope.subjects)

    context = {"button": "reading/_watch_button.html", "scope": scope, "name": scope.name}
    return _press(request, change, scope.url(), context)


@require_http_methods(["GET", "POST"])
def watch_search(request: HttpRequest) -> HttpResponse:
    search = Watch(kind=Watch.Kind.SEARCH, value=watches.tidy_search(request.GET.get("q", "")))

    def change(user: User) -> None:
        if "stop" in request.POST:
            watches.unwatch_search(user=user, query=search.value)
        else:
            watches.watch_search(user=user, query=search.value)

    context = {"button": "reading/_watch_search.html", "query": search.value, "name": search.name}
    return _press(request, change, search.get_absolute_url(), context)


def _press(
    request: HttpRequest, change: Callable[[User], None], back: str, context: dict[str, Any]
) -> HttpResponse:
    """A visitor's press is a link. A cookie vouches for it, so no other site's link can add a watch."""
    wish = salted_hmac(WISH_COOKIE, back).hexdigest()
    if not isinstance(request.user, User):
        if request.method == "POST":
            say_not_done(request)
            return redirect_to_login(back)
        to_sign_up = redirect_to_login(request.get_full_path(), "account_signup")
        to_sign_up.set_cookie(WISH_COOKIE, wish, max_age=WISH_SECONDS, httponly=True, samesite="Lax")
        return to_sign_up
    if request.method == "GET" and request.COOKIES.get(WISH_COOKIE) != wish:
        return render(request, "reading/confirm_watch.html", context)
    refusal = ""
    try:
        change(request.user)
    except watches.CannotWatch as error:
        refusal = str(error)
    if "HX-Request" in request.headers:
        return render(request, "reading/_watch_changed.html", context | {"watch_refusal": refusal})
    if refusal:
        messages.error(request, refusal)
    elif "stop" not in request.POST:
        messages.success(request, f"Added to Your papers: {context['name']}.")
    response = redirect(back)
    response.delete_cookie(WISH_COOKIE)
    return response
