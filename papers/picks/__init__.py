"""Ranking each listing for each reader, from the papers that she keeps. See docs/picks.md."""
