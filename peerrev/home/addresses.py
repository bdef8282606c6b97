"""The address of a page of “Your papers”."""

from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property, lru_cache
from urllib.parse import urlencode

from django.http import HttpRequest
from django.urls import reverse

from accounts.models import User
from accounts.users import signed_in
from peerrev.home.pins import Pins
from peerrev.home.stream import Spot


@dataclass(frozen=True)
class Address:
    user: User
    day: date | None = None
    watch: str = ""  # the id of the only watch to show
    show: str = ""  # only picks, held or muted
    start: Spot | None = None
    pins: Pins = field(default_factory=Pins)

    @classmethod
    def of(cls, request: HttpRequest, day: date | None) -> "Address":
        """Raises InvalidCursor."""
        user, query = signed_in(request), request.GET
        start = Spot.parse(query["from"]) if query.get("from") else None
        pins = Pins.unpack(query.get("pins", ""), user)
        if start and start.is_after_picks:
            # Picks that the day has gained since would be taken from this page, and shown on none.
            pins = replace(pins, picks={start.day: [], **pins.picks})
        return cls(user, day, query.get("watch", ""), query.get("show", ""), start, pins)

    def at(self, start: Spot | None, pins: Pins) -> "Address":
        return replace(self, start=start, pins=pins)

    @property
    def top(self) -> "Address":
        return self.at(None, Pins())

    def on(self, day: date | None) -> "Address":
        return replace(self.top, day=day)

    @cached_property
    def query(self) -> str:
        values = {
            "watch": self.watch,
            "show": self.show,
            "from": self.start,
            "pins": self.pins.pack(self.user),
        }
        query = urlencode({name: value for name, value in values.items() if value}, safe=":")
        return f"?{query}" if query else ""

    def __str__(self) -> str:
        return day_address(self.day) + self.query


@lru_cache(maxsize=256)
def day_address(day: date | None) -> str:
    return reverse("your-day", args=[day]) if day else reverse("home")
