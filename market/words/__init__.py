"""The words on the market, and their histories."""
