from allauth.mfa.utils import is_mfa_enabled
from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.emails import unconfirmed_address
from accounts.restrictions import why_barred_from_trading
from accounts.users import signed_in


@login_required
@require_safe
def settings_page(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    context = {
        "barred": why_barred_from_trading(user),
        "contact": settings.CONTACT,
        "unconfirmed": unconfirmed_address(user),
        "has_two_factor": is_mfa_enabled(user),
        "token_count": user.api_tokens.count(),
    }
    return render(request, "accounts/settings.html", context)
