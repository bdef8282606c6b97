"""Buying and selling: tickets, trades and standing orders."""
