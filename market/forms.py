import re
from typing import Any

from django import forms

from market.constants import MAX_PRICE, MAX_SHARES
from market.models import Side


class SharesField(forms.IntegerField):
    """A whole number as people type it: 1200, 1,200 or 1 200."""

    def __init__(self, **kwargs: Any) -> None:
        messages = {
            "required": "Type a number of shares.",
            "invalid": "Shares are whole numbers, such as 10.",
            "min_value": "The smallest order is 1 share.",
            "max_value": f"The largest order is {MAX_SHARES:,} shares.",
        }
        super().__init__(min_value=1, max_value=MAX_SHARES, error_messages=messages, **kwargs)

    def to_python(self, value: Any) -> int | None:
        text = str(value or "").strip()
        if re.fullmatch(r"[1-9]\d{0,2}([,\s']\d{3})+", text):
            text = re.sub(r"\D", "", text)
        elif re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", text):  # one share to some readers, a thousand to others
            raise forms.ValidationError("Write the number of shares without a point, such as 1000.")
        return super().to_python(text)


class QuoteForm(forms.Form):
    shares = SharesField()


class TradeForm(QuoteForm):
    side = forms.ChoiceField(choices=[(Side.BUY, "Buy"), (Side.SELL, "Sell")])
    seen_price = forms.IntegerField(min_value=1, max_value=MAX_PRICE)
    key = forms.CharField(max_length=64)
