"""Seeded days of trading, through the real service: honest players of several habits, and a ring."""

import random
from functools import partial

from market import pricing
from market.constants import CREDIT
from market.models import Holding
from market.players.portfolios import cash_of
from market.words.vocabulary import create_word, find_word
from papers.schedule import next_weekday
from tests.support import factories

WORDS = ["agent", "torus", "sheaf", "knot", "prime", "halo", "gene", "laser"]


def buy(user, word, credits):
    if shares := pricing.affordable_shares(find_word(word).price, min(credits * CREDIT, cash_of(user))):
        factories.buy(user, word, shares)


def sell(user, word=None, *, but=None, part=1):
    """Without a word, the one held longest."""
    held = Holding.objects.filter(player=user.pk).exclude(word__slug=but).order_by("id")
    if holding := (held.filter(word__slug=word) if word else held).first():
        factories.sell(user, holding.word, max(1, holding.shares // part))


class Simulation:
    def __init__(self, seed, *, spares=0, rotates=True, holds=False):
        self.random = random.Random(seed)
        sizes = {"busy": 2, "follower": 6, "forerunner": 2, "casual": 6, "fan": 2, "spare": spares, "main": 1}
        self.cast = {
            role: [factories.user(f"{role}{number}") for number in range(size)]
            for role, size in sizes.items()
        }
        self.rotates, self.holds, self.next_trend = rotates, holds, WORDS[0]
        for word in WORDS:
            create_word(name=word)

    def play(self, days):
        day, ring_word = factories.MONDAY, WORDS[-1]
        for _ in range(days):
            factories.publish(day, [f"One {word}." for word in WORDS], of=10)
            turns = self._honest_turns()
            if self.cast["spare"]:
                next_word = self.random.choice(WORDS) if self.rotates else ring_word
                start = self.random.randrange(len(turns))
                for offset, turn in enumerate(self._ring_turns(ring_word, next_word)):
                    turns.insert(start + offset + offset // 3, turn)  # others trade in between
                ring_word = next_word
            for turn in turns:
                turn()
            day = next_weekday(day)

    def _honest_turns(self):
        """Followers all buy the day's trend early, and forerunners sell it soon after, every day."""
        cast, choose, size = self.cast, self.random.choice, partial(self.random.randint, 1100, 3000)
        trend, self.next_trend, timed = self.next_trend, choose(WORDS), []

        def at(earliest, latest, action, *arguments, **options):
            timed.append((self.random.uniform(earliest, latest), partial(action, *arguments, **options)))

        for user in cast["busy"]:
            for _ in range(4):
                at(0, 1, buy, user, choose(WORDS), size())
                at(0, 1, sell, user)
        for user in cast["follower"]:
            at(0, 0.4, buy, user, trend, size())
            at(0, 1, sell, user, but=trend)
        for user in cast["forerunner"]:
            at(0.3, 0.5, sell, user, trend)
            at(0.5, 1, buy, user, self.next_trend, size())
        for user in cast["casual"]:
            at(0, 1, *((buy, user, choose(WORDS), size()) if self.random.random() < 0.6 else (sell, user)))
        for user in cast["fan"]:  # of one word
            at(0, 0.6, sell, user)
            at(0.4, 1, buy, user, "torus", size())
        return [turn for _, turn in sorted(timed, key=lambda pair: pair[0])]

    def _ring_turns(self, word, next_word):
        spares, (main,) = self.cast["spare"], self.cast["main"]
        push = [*(partial(buy, spare, word, 9000) for spare in spares), partial(sell, main, word)]
        unload = [partial(sell, spare) for spare in spares]
        # A careful ring's spares keep their shares overnight, as honest players do.
        return [*(unload + push if self.holds else push + unload), partial(buy, main, next_word, 9000)]
