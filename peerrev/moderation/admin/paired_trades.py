"""The page of paired trades, with names in place of ids."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.models import User
from market.models import Word
from peerrev.moderation.paired_trades import dealings
from peerrev.moderation.paired_trades.rings import Ring, findings


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    found = findings()
    pairs = [pair for ring in (*found.rings, *found.doubtful) for pair in ring.pairs]
    users = User.objects.in_bulk({player for pair in pairs for player in (pair.buyer, pair.seller)})
    words = Word.objects.in_bulk()

    def named(rings: list[Ring]) -> list[dict[str, Any]]:
        return [
            {
                "seller": users[ring.seller],
                "gain": ring.gain,
                "words": [words[key] for key in ring.words],
                "pairs": [(users[pair.buyer], pair) for pair in ring.pairs],
            }
            for ring in rings
        ]

    context = {
        "rings": named(found.rings),
        "doubtful": named(found.doubtful),
        "listings": dealings.LISTINGS,
        "sizeable": dealings.SIZEABLE,
    }
    return render(request, "admin/paired_trades.html", context)
