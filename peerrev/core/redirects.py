from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme, urlencode
from django_htmx.http import HttpResponseClientRedirect

View = Callable[..., HttpResponse]


def is_on_this_site(path: str) -> bool:
    return path.startswith("/") and url_has_allowed_host_and_scheme(path, allowed_hosts=None)


def redirect_back(request: HttpRequest, default: str = "/") -> HttpResponseRedirect:
    """To the path in the form's `next`, if it stays on this site."""
    path = request.POST.get("next", "")
    return HttpResponseRedirect(path if is_on_this_site(path) else default)


def say_not_done(request: HttpRequest) -> None:
    messages.info(request, "You had been signed out, so that was not done. Sign in, and try again.")


def post_only(fallback: str) -> Callable[[View], View]:
    """Signing in leads back to a form's address with a GET, which goes on to the page named here."""

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
            if request.method == "POST":
                return view(request, *args, **kwargs)
            messages.info(request, "Nothing was changed. If you had been signed out, please try again.")
            return redirect(fallback)

        return guarded

    return decorate


def sign_in_and_return(view: View) -> View:
    """As `login_required`, but a POST, even a script's, leads back to its own address with `unsent`."""
    guarded = login_required(view)

    @wraps(view)
    def returning(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if request.user.is_authenticated or request.method != "POST":
            return guarded(request, *args, **kwargs)
        query = urlencode({"unsent": "1", "next": request.POST.get("next", "")})
        response = redirect_to_login(f"{request.path}?{query}")
        return HttpResponseClientRedirect(response.url) if "HX-Request" in request.headers else response

    return returning
