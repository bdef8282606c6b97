from django.http import HttpRequest, HttpResponseRedirect
from django.utils.http import url_has_allowed_host_and_scheme


def is_on_this_site(path: str) -> bool:
    return path.startswith("/") and url_has_allowed_host_and_scheme(path, allowed_hosts=None)


def redirect_back(request: HttpRequest, default: str = "/") -> HttpResponseRedirect:
    """To the path in the form's `next`, if it stays on this site."""
    path = request.POST.get("next", "")
    return HttpResponseRedirect(path if is_on_this_site(path) else default)
