import time
from multiprocessing.connection import wait
from typing import Any

import psycopg
from django.db.backends.postgresql import base
from django.db.backends.utils import CursorWrapper

TRUSTED_SECONDS = 1


class DatabaseWrapper(base.DatabaseWrapper):
    """Django's pooled engine, made to fail at once while the server is away and to work once it is back.

    Left to itself, the pool makes every request wait out its timeout and never says why. After a restart it
    sleeps between one dead connection and the next.
    """

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        pool = self.pool
        if pool and not pool.get_stats()["pool_available"]:
            psycopg.connect(**conn_params).close()
        connection = super().get_new_connection(conn_params)
        if not pool or _is_surely_alive(connection):
            return connection
        try:
            pool.check_connection(connection)
        except psycopg.OperationalError:
            pool.putconn(connection)  # which discards it
            return self.get_new_connection(conn_params)
        return connection

    def _close(self) -> None:
        if self.connection is not None:
            self.connection.last_used_at = time.monotonic()
        super()._close()  # type: ignore[misc]

    def prepared_cursor(self) -> CursorWrapper:
        """Its statements are planned only once: planning a small join takes longer than running it."""
        if self.queries_logged:  # the log could not show them
            return self.cursor()
        self.ensure_connection()
        with self.wrap_database_errors:
            cursor: Any = psycopg.Cursor(self.connection)  # Django's own put the values into the text
        return self.make_cursor(cursor)


def _is_surely_alive(connection: Any) -> bool:
    """Spares a busy site a round trip. An idle connection has something to read only once it is ended."""
    is_recent = time.monotonic() - getattr(connection, "last_used_at", 0) < TRUSTED_SECONDS
    return is_recent and not wait([connection], timeout=0)
