"""Whether the database has room to write."""

import shutil
import tempfile

from django.conf import settings
from django.db import OperationalError, connection, transaction

LOW = 200_000_000  # bytes: several weeks of listings
_NO_ROOM = ("53100", "53400")  # PostgreSQL's states for a full disk, and for a limit on its files


def state() -> str:
    """`ok`, `low` or `full`. Each asks by writing, which also meets quotas and disks that turn read-only."""
    return _of_data_folder() if connection.vendor == "sqlite" else _of_server()


def _of_data_folder() -> str:
    try:
        with tempfile.TemporaryFile(dir=settings.DATA_DIR) as probe:
            probe.write(bytes(65_536))
    except OSError:
        return "full"
    return "low" if shutil.disk_usage(settings.DATA_DIR).free < LOW else "ok"


def _of_server() -> str:
    """PostgreSQL does not tell how much room is left. Rows that outgrow `work_mem` make it write a file."""
    try:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET LOCAL work_mem = '64kB'; SELECT count(*) FROM generate_series(1, 5000)")
    except OperationalError as error:
        if getattr(error.__cause__, "sqlstate", None) in _NO_ROOM:
            return "full"
        raise
    return "ok"
