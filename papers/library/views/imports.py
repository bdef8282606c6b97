"""The box that takes a file or a text, its preview, and finding one's own papers by name."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from accounts import rate_limits
from accounts.users import signed_in
from papers.library import importing
from papers.library.importing.running import IMPORTS
from papers.library.models import Import, ImportRow
from papers.library.references import Unreadable, check_size, decode
from papers.models import Paper
from papers.search import InvalidQuery, papers_matching, parse_query
from papers.search.names import author_query
from peerrev.core.redirects import post_only
from peerrev.core.refusals import Refusal

ROWS_SHOWN = 50
MOST_BY_NAME = 200


class TooManyImports(Refusal):
    code = "throttled"
    status = 429


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def start(request: HttpRequest) -> HttpResponse:
    user, refusal = signed_in(request), None
    if request.method == "POST":
        try:
            _count(request)
            text, name = _sent(request)
            return redirect(importing.start_import(user=user, text=text, name=name))
        except Refusal as error:
            refusal = error
    context = {
        "import_refusal": refusal,
        "import_text": request.POST.get("text", ""),
        "author_name": request.POST.get("name", ""),  # the welcome's form has both
        "imports": user.library_imports.order_by("-id"),
    }
    return render(request, "library/import.html", context, status=refusal.status if refusal else 200)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def by_name(request: HttpRequest) -> HttpResponse:
    user, name = signed_in(request), " ".join(request.GET.get("name", "").split())
    context: dict[str, object] = {"author_name": name}
    try:
        if request.method == "POST":
            return redirect(_add_ticked(request))
    except Refusal as refusal:
        messages.error(request, str(refusal))
    try:
        if name:
            if rate_limits.seconds_to_wait(rate_limits.SEARCH, request):
                raise InvalidQuery("That was too many searches. Try again in a minute.")
            parse_query(query := author_query(name))
            found = papers_matching(query).only("arxiv_id", "title_html", "authors", "categories", "day")
            papers = list(found.order_by("-id")[: MOST_BY_NAME + 1])
            saved = set(user.saved_papers.filter(paper__in=papers).values_list("paper", flat=True))
            context |= {
                "papers": papers[:MOST_BY_NAME],
                "has_more": len(papers) > MOST_BY_NAME,
                "saved": saved,
            }
    except InvalidQuery as refusal:
        context["refusal"] = refusal
    return render(request, "library/by_name.html", context)


@login_required
@require_safe
def detail(request: HttpRequest, pk: int) -> HttpResponse:
    source = _hers(request, pk)
    if source is None:
        return render(request, "library/import_gone.html", status=404)
    context: dict[str, object] = {"source": source, "summary": importing.summarise(source)}
    if source.is_under_way:
        response = render(request, "library/import_progress.html", context)
        response["Refresh"] = "2"
        return response
    rows = source.rows.order_by("line", "id")
    is_skipped = {"outcome": ImportRow.Outcome.SKIPPED}
    taken = Paginator(rows.exclude(**is_skipped), ROWS_SHOWN).get_page(request.GET.get("taken"))
    skipped = Paginator(rows.filter(**is_skipped), ROWS_SHOWN).get_page(request.GET.get("skipped"))
    keys = [row.data["paper"] for row in taken if "paper" in row.data]
    papers = Paper.objects.visible().only("arxiv_id", "title_text").in_bulk(keys)
    taken_rows = [(row, papers.get(row.data.get("paper"))) for row in taken]
    context |= {"taken": taken, "taken_rows": taken_rows, "skipped": skipped}
    return render(request, "library/import_detail.html", context)


@login_required
@post_only("library-import")
def confirm(request: HttpRequest, pk: int) -> HttpResponse:
    if source := _hers(request, pk):
        importing.confirm_import(source=source, keep_tags="keep_tags" in request.POST)
    return redirect("library-import-detail", pk)


@login_required
@post_only("library-import")
def undo(request: HttpRequest, pk: int) -> HttpResponse:
    source = _hers(request, pk)
    is_confirmed = source is not None and source.state in ("adding", "done", "undone")
    if source and is_confirmed and "discard" in request.POST:
        messages.error(request, "This import was confirmed meanwhile. You can still undo it.")
        return redirect(source)
    if source:
        importing.undo_import(source=source)
    if source and is_confirmed:
        return redirect(source)
    messages.success(
        request, "Discarded. Nothing was added." if "discard" in request.POST else "Nothing to undo."
    )
    return redirect("library-import")


def _hers(request: HttpRequest, pk: int) -> Import | None:
    return Import.objects.filter(user=signed_in(request), pk=pk).first()


def _count(request: HttpRequest) -> None:
    if seconds := rate_limits.seconds_to_wait(IMPORTS, request):
        raise TooManyImports(f"That was too many imports. Try again in {seconds // 60 + 1} minutes.")


def _sent(request: HttpRequest) -> tuple[str, str]:
    """The text, and the name of its file."""
    text, file = request.POST.get("text", ""), request.FILES.get("file")
    if file and text.strip():
        raise Unreadable("You gave both a file and a text. Bring one, then the other.")
    if file:
        check_size(file.size or 0)
        return decode(file.read()), file.name or ""
    if not text.strip():
        raise Unreadable("Choose a file, or paste some text.")
    return text, ""


def _add_ticked(request: HttpRequest) -> Import:
    ids = request.POST.getlist("paper")[:MOST_BY_NAME]
    if not ids:
        raise Unreadable("Tick the papers that are yours.")
    _count(request)
    source = importing.start_import(user=signed_in(request), text="\n".join(ids), name="Your own papers")
    importing.confirm_import(source=source)
    return source
