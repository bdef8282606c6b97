import re
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from django import forms

from market.constants import CREDIT, MAX_PRICE, MAX_SHARES, PRICE_UNIT
from market.models import Side
from market.trades.tickets import Wish

LARGEST_AMOUNT = 1_000_000_000  # in credits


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


class AmountField(forms.DecimalField):
    """Credits or a price as people type them (1200.5, 1,200.50, 1 200,50), cleaned to stored units."""

    def __init__(self, *, noun: str, unit: int, most: int, **kwargs: Any) -> None:
        messages = {
            "required": f"Type {noun}.",
            "invalid": f"Type {noun} as a number, such as 250 or 12.50.",
            "min_value": f"Type {noun} of at least 0.01.",
            "max_value": f"Type {noun} of at most {most:,}.",
            "max_decimal_places": f"Type {noun} with two decimals at most, and a thousand as 1000.",
        }
        super().__init__(
            min_value=Decimal("0.01"), max_value=most, decimal_places=2, error_messages=messages, **kwargs
        )
        self.unit = unit

    def to_python(self, value: Any) -> Any:
        text = str(value or "").strip()
        # Thousands are set apart by one mark throughout, and decimals by another.
        if grouped := re.fullmatch(r"([1-9]\d{0,2}([,.\s'])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d\d?))?", text):
            if text.count(".") != 1 or grouped[3]:  # 1.000 could be either
                text = re.sub(r"\D", "", grouped[1]) + f".{grouped[3] or 0}"
        elif re.fullmatch(r"\d*,\d\d?", text):
            text = text.replace(",", ".")
        return super().to_python(text)

    def clean(self, value: Any) -> int | None:
        amount = super().clean(value)
        return None if amount is None else int(amount * self.unit)


class QuoteForm(forms.Form):
    """The ticket has one field for the size of an order, `shares`, and `unit` says what it counts."""

    unit = forms.ChoiceField(
        choices=[("shares", "By number"), ("credits", "By amount"), ("all", "All")],
        required=False,
        error_messages={"invalid_choice": "Choose an order by number, by amount, or for all."},
    )
    shares = SharesField()
    limit = AmountField(noun="a limit price", unit=PRICE_UNIT, most=MAX_PRICE // PRICE_UNIT, required=False)

    def __init__(self, data: Mapping[str, Any]) -> None:
        super().__init__(data)
        typed_all = data.get("shares", "").strip().lower() == "all"
        self.chosen_unit = "all" if typed_all else data.get("unit") or "shares"
        if self.chosen_unit == "credits":
            self.fields["shares"] = AmountField(noun="an amount", unit=CREDIT, most=LARGEST_AMOUNT)
        elif self.chosen_unit == "all":
            self.fields["shares"] = forms.Field(required=False)

    @property
    def uses_options(self) -> bool:
        return self.chosen_unit != "shares" or bool(self.data.get("limit"))

    def wish(self) -> Wish:
        size = {} if self.chosen_unit == "all" else {self.chosen_unit: self.cleaned_data["shares"]}
        return Wish(**size, limit_price=self.cleaned_data["limit"])


class TradeForm(QuoteForm):
    side = forms.ChoiceField(choices=[(Side.BUY, "Buy"), (Side.SELL, "Sell")])
    seen_price = forms.IntegerField(min_value=1, max_value=MAX_PRICE // 2)  # above it, one share is too many
    seen_closed = forms.BooleanField(required=False)
    quoted_buy = forms.CharField(required=False)
    quoted_sell = forms.CharField(required=False)
    key = forms.CharField(max_length=64)
