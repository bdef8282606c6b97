from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme

View = Callable[..., HttpResponse]


def is_on_this_site(path: str) -> bool:
    return path.startswith("/") and url_has_allowed_host_and_scheme(path, allowed_hosts=None)


def redirect_back(request: HttpRequest, default: str = "/") -> HttpResponseRedirect:
    """To the path in the form's `next`, if it stays on this site."""
    path = request.POST.get("next", "")
    return HttpResponseRedirect(path if is_on_this_site(path) else default)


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
