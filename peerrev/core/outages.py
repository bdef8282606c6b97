"""Telling a database that is away from a fault in the code. Logging imports this, so it imports no model."""

import sqlite3

from django.db import Error

_SQLITE_AWAY = {
    getattr(sqlite3, f"SQLITE_{name}") for name in ("BUSY", "CANTOPEN", "FULL", "IOERR", "NOTADB", "READONLY")
}
_POSTGRESQL_AWAY = ("08", "53", "57P")  # connection lost, out of room or of connections, shutting down


def is_database_away(error: BaseException | None) -> bool:
    cause = error.__cause__ if isinstance(error, Error) else None
    if isinstance(cause, sqlite3.Error):
        return getattr(cause, "sqlite_errorcode", 0) & 0xFF in _SQLITE_AWAY
    if cause is None:
        return False
    import psycopg  # slow to load, and a site on SQLite never needs it

    # An error without a state came from the client, which could not reach the server.
    return isinstance(cause, psycopg.OperationalError) and (cause.sqlstate or "08").startswith(
        _POSTGRESQL_AWAY
    )


def reason(error: BaseException | None) -> str:
    """On one line."""
    return " ".join(str(error).split())
