"""A lab, wherever its members meet a paper: suggesting and voting on any card."""
