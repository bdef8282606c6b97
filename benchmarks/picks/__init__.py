"""How good the picks are. See docs/picks.md."""
