"""Following arXiv. docs/arxiv.md is the manual, and `rounds.py` is the place to start reading."""
