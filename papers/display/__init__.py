"""How a paper reads on a page: cards, bylines, dates and links."""
