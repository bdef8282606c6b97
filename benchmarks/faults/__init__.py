"""Kills a site's processes and servers while it trades, calls and settles, then checks its books.

    python -m benchmarks.faults [--sqlite] [--kills 100] [--seed 1]

It starts a site of its own on loopback, with its own PostgreSQL and Redis, and touches no other. The seed
fixes the papers, the orders and the sequence of faults; where each lands also depends on the machine.
"""
