from django import template

from market import hours
from market.settlements.settling import latest_settlement
from market.trades import orders

register = template.Library()
register.simple_tag(orders.standing_orders)
register.simple_tag(orders.ended_orders)
register.simple_tag(hours.next_closing)


@register.simple_tag
def why_closed() -> hours.Closure | None:
    return hours.why_closed(latest_settlement())
