from market.models.books import Holding, Player, Side, Trade, Transfer, Worth
from market.models.calls import Call, CalledPhrase, PhraseCount
from market.models.openings import Halt, Opening, Order
from market.models.settlements import Mention, Settlement, Tally, Usage, WordPrice
from market.models.words import Form, Word

__all__ = [
    "Call",
    "CalledPhrase",
    "Form",
    "Halt",
    "Holding",
    "Mention",
    "Opening",
    "Order",
    "PhraseCount",
    "Player",
    "Settlement",
    "Side",
    "Tally",
    "Trade",
    "Transfer",
    "Usage",
    "Word",
    "WordPrice",
    "Worth",
]
