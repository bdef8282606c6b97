from typing import Any

import psycopg
from django.db.backends.postgresql import base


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
        if not pool:
            return connection
        try:
            pool.check_connection(connection)
        except psycopg.OperationalError:
            pool.putconn(connection)  # which discards it
            return self.get_new_connection(conn_params)
        return connection
