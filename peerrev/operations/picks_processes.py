"""Ranking for many readers on a site without Celery, in processes that leave the cores to pages first.

Each starts by importing this module, before Django is set up.
"""

import multiprocessing
import os
from multiprocessing.synchronize import Event

import django


def rank_in_processes(*, lanes: int, seconds: float) -> None:
    spawning = multiprocessing.get_context("spawn")
    stop = spawning.Event()
    processes = [
        spawning.Process(target=_rank, args=(lane, seconds, stop), daemon=True) for lane in range(lanes)
    ]
    for process in processes:
        process.start()
    for process in processes:
        process.join()


def must_all_yield(stop: Event) -> bool:
    """The market's work may be over before another lane looks, which would then go on alone."""
    from peerrev.operations.picks_tasks import market_has_work

    parent = multiprocessing.parent_process()
    if (parent and not parent.is_alive()) or market_has_work():
        stop.set()
    return stop.is_set()


def _rank(lane: int, seconds: float, stop: Event) -> None:
    if hasattr(os, "nice"):  # not on Windows
        os.nice(10)
    django.setup()
    from papers.picks.ahead import rank_ahead

    try:
        rank_ahead(seconds=seconds, must_yield=lambda: must_all_yield(stop), lanes=[lane])
    except KeyboardInterrupt:  # it reaches every process of `serve`, which says what need be said
        return
    except Exception:
        stop.set()  # so that all are soon started again
        raise
