"""Each reader's saved papers, and citing them."""
