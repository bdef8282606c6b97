from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.users import signed_in
from market.amounts import show_shares
from market.refusals import OrderEnded, UnknownOrder
from market.trades.orders import cancel_order


@login_required
def cancel(request: HttpRequest, order_id: int) -> HttpResponse:
    if request.method != "POST":  # back from signing in
        return redirect("portfolio")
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
        context = {"order_news": news, "order_news_level": messages.DEFAULT_TAGS[level]}
        return render(request, "market/_orders.html", context)
    messages.add_message(request, level, news)
    return redirect("portfolio")
