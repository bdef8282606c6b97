from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.users import signed_in
from market.amounts import show_shares
from market.models import Order
from market.refusals import OrderEnded, UnknownOrder
from market.trades.orders import cancel_order
from peerrev.core.redirects import post_only


@login_required
@post_only("portfolio")
def cancel(request: HttpRequest, order_id: int) -> HttpResponse:
    try:
        order = cancel_order(user=signed_in(request), order_id=order_id)
    except UnknownOrder as error:
        raise Http404(str(error)) from error
    except OrderEnded as refusal:
        level, news = messages.ERROR, str(refusal)
    else:
        level = messages.SUCCESS
        news = f"Cancelled your order to {order.side} {show_shares(order.shares)} of “{order.word}”."
    if "HX-Request" in request.headers:
        ended = Order.objects.get(id=order_id)
        context = {"order": ended, "answer": news, "answer_level": messages.DEFAULT_TAGS[level]}
        return render(request, "market/_order.html", context)
    messages.add_message(request, level, news)
    return redirect("portfolio")
