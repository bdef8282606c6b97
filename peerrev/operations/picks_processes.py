"""Ranking for many readers on a site without Celery, in processes that leave the cores to pages first.

Each starts by importing this module, before Django is set up.
"""

import multiprocessing
import os

import django


def rank_in_processes(*, lanes: int, seconds: float) -> None:
    spawning = multiprocessing.get_context("spawn")
    processes = [spawning.Process(target=_rank, args=(lane, seconds), daemon=True) for lane in range(lanes)]
    for process in processes:
        process.start()
    for process in processes:
        process.join()


def _rank(lane: int, seconds: float) -> None:
    if hasattr(os, "nice"):  # not on Windows
        os.nice(10)
    django.setup()
    from papers.picks.ahead import rank_ahead
    from peerrev.operations.picks_tasks import market_has_work

    def must_yield() -> bool:
        parent = multiprocessing.parent_process()
        return parent is None or not parent.is_alive() or market_has_work()

    try:
        rank_ahead(seconds=seconds, must_yield=must_yield, lanes=[lane])
    except KeyboardInterrupt:  # it reaches every process of `serve`, which says what need be said
        return
