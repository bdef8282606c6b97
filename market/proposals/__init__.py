"""Words that players want listed, and the trends that suggest them."""
