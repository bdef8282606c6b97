from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.users import signed_in
from papers.reading.watches import unwatch_subject, watch_subject
from papers.scopes import UnknownSubject, find_subject


@login_required
@require_POST
def watch(request: HttpRequest, code: str) -> HttpResponse:
    try:
        subject = find_subject(code)
    except UnknownSubject as error:
        raise Http404(str(error)) from error
    change = unwatch_subject if "stop" in request.POST else watch_subject
    change(user=signed_in(request), subject=subject)
    if "HX-Request" in request.headers:
        return render(request, "reading/_watch_changed.html", {"subject": subject})
    return redirect("listing", codes=subject.code)
