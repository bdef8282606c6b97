"""The web server: granian, with Django in threaded worker processes."""

import gc
import multiprocessing
import os
import threading
from typing import Any

from django.urls import reverse
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

THREADS = 8


def run_web_server(*, address: str, port: int, workers: int) -> None:
    """Blocks until interrupted."""
    # A forked worker would inherit this process's database connections and threads.
    multiprocessing.set_start_method("spawn", force=True)
    # Or glibc returns the memory of each page's large strings to the kernel, and the next page waits for it.
    os.environ.setdefault("MALLOC_MMAP_THRESHOLD_", str(4 * 2**20))
    os.environ.setdefault("MALLOC_TRIM_THRESHOLD_", str(16 * 2**20))
    # Or each thread keeps, for itself alone, what its largest import or ranking once took.
    os.environ.setdefault("MALLOC_ARENA_MAX", "2")
    server = Granian(
        "peerrev.wsgi:application",
        address=address,
        port=port,
        interface=Interfaces.WSGI,
        workers=workers,
        blocking_threads=THREADS,
        websockets=False,
        log_level=LogLevels.error,
        respawn_failed_workers=True,
        workers_kill_timeout=5,
    )
    server.serve(target_loader=_load_application)


def _load_application(target: str) -> Any:
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    from peerrev.wsgi import application

    reverse("home")  # loads every view now, so that the first readers do not wait for it
    gc.freeze()  # or some page would wait while the collector went through all of that
    return application


def _exit_with_parent() -> None:
    """A worker that outlived a killed `serve` would keep its port."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
