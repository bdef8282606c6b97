"""Listing words from the desk: the opening words that the site lacks, or one that an admin has previewed."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.forms import Field
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.users import signed_in
from market.amounts import show_price
from market.proposals.forms import WordForm
from market.proposals.opening_words import shortfall
from market.proposals.views import preview_address, preview_instead
from peerrev.core.redirects import post_only
from peerrev.core.refusals import Refusal
from peerrev.moderation.actions import new_words
from peerrev.moderation.admin.actions import Action
from peerrev.moderation.admin.forms import ReasonForm


class OpeningWordsForm(ReasonForm):
    def get_initial_for_field(self, field: Field, field_name: str) -> str:
        return "New sites open with these words."


LIST_OPENING_WORDS = Action(
    "list-opening-words",
    "List the missing words",
    new_words.list_opening_words,
    "New sites open with words that this one lacks. Each is listed at its usage here, as an approved word "
    "is, and pays from the next listing. Only delisting takes one off. Counting them can take half a minute.",
    "The words are on the market.",
    form=OpeningWordsForm,
    preview=lambda target: {"shortfall": shortfall()},
    template="admin/opening_words.html",
)


@post_only("propose")
def list_word(request: HttpRequest) -> HttpResponse:
    """The form is the proposal's, so an admin has seen the same preview. It also shows what is mistyped."""
    admin, form = signed_in(request), WordForm(request.POST)
    if not admin.is_superuser:
        raise PermissionDenied("Only an admin can list a word directly. Propose it instead.")
    if address := preview_instead(request):
        return redirect(address)
    if form.is_valid():
        try:
            word = new_words.list_word(
                moderator=admin, reason="Listed by an admin, without a proposal.", **form.arguments()
            )
        except Refusal:
            messages.error(request, "Nothing was listed, for the reason below.")
        else:
            messages.success(request, f"“{word}” is on the market, at {show_price(word.price)}.")
            return redirect(word)
    return redirect(preview_address(request.POST))
