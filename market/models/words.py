from django.db import models
from django.urls import reverse


class WordQuerySet(models.QuerySet["Word"]):
    def on_the_market(self) -> "WordQuerySet":
        """Words that are highlighted and settle."""
        return self.exclude(state=Word.State.DELISTED)


class Word(models.Model):
    class State(models.TextChoices):
        TRADING = "trading"
        FROZEN = "frozen"  # settles, but does not trade
        DELISTED = "delisted"

    name = models.CharField(max_length=80)  # as it is written: "Markov", "black hole"
    slug = models.CharField(max_length=80, unique=True)  # in addresses and the API: "markov", "black-hole"
    state = models.CharField(max_length=10, choices=State, default=State.TRADING)
    price = models.BigIntegerField(default=0)  # 0 until the first settlement

    # For a word listed after the market began: its first price, and the last listing settled without it.
    opening_price = models.BigIntegerField(default=0)
    opened_after = models.DateField(null=True)

    objects = WordQuerySet.as_manager()

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(price__gte=0), name="price_not_negative")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("word", args=[self.slug])


class Form(models.Model):
    """One spelling that counts as a word, as `matching.normal_form` gives it."""

    text = models.CharField(max_length=80, unique=True)
    word = models.ForeignKey(Word, models.CASCADE, related_name="forms")

    def __str__(self) -> str:
        return self.text
