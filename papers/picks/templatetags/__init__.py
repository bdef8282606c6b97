"""Template tags for ratings."""
