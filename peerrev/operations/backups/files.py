"""A whole site in one file that either database can read.

The file is gzipped JSON Lines: a header naming the migrations that had been applied; then for each table,
an object naming its columns and an array for each row; then an end mark. A backup is restored by migrating to
the state that it names, loading it, and migrating onward, so every later release can read it.
The rows of derived models are left out.
"""

import gzip
import json
import os
import tempfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO, cast

from django.apps.registry import Apps
from django.conf import settings
from django.db import connection, models
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone
from tqdm.utils import CallbackIOWrapper

from peerrev.core.derived import is_derived
from peerrev.core.progress import Advance, progress_bar
from peerrev.core.snapshots import snapshot
from peerrev.operations.backups.tables import as_text, columns_of, rows_of

FORMAT = "peerrev backup"
VERSION = 1

as_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=as_text).encode


class BadBackup(Exception):
    pass


def stored_models(registry: Apps) -> dict[str, type[models.Model]]:
    found = registry.get_models(include_auto_created=True)
    return {
        model._meta.label_lower: model for model in found if model._meta.managed and not model._meta.proxy
    }


def write_backup(path: Path) -> int:
    """Back up one moment of a site that may be running, and return the number of rows."""
    if path.exists() and path.stat().st_size:
        try:
            next(read_backup(path))
        except BadBackup as error:
            raise BadBackup(f"{path} exists and is not a backup, so it is left alone.") from error
    # Only its owner can read it, as it holds password hashes. An older backup stays until this one is whole.
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft, rows = Path(folder) / path.name, 0
        draft.touch(mode=0o600)
        with gzip.open(draft, "wt", encoding="utf-8", compresslevel=3) as out, snapshot():
            for line in _lines():
                rows += isinstance(line, tuple)
                out.write(as_json(line) + "\n")
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        draft.replace(path)
    return rows


def read_backup(path: Path, *, on_bytes_read: Advance = lambda amount: None) -> Iterator[Any]:
    """The header, then tables and rows. Raises BadBackup if the file is not a backup, or is not whole."""
    try:
        with (
            path.open("rb") as file,
            gzip.open(_counting(file, on_bytes_read), "rt", encoding="utf-8") as lines,
        ):
            header = json.loads(lines.readline(1_000_000))
            if not isinstance(header, dict) or header.get("format") != FORMAT:
                raise BadBackup(f"{path} is not a Peer Revenue backup.")
            if header["version"] > VERSION:
                raise BadBackup(f"{path} was made by a later version of Peer Revenue. Upgrade first.")
            yield header
            is_whole = False
            for line in map(json.loads, lines):
                if not (is_whole := line == {"end": True}):
                    yield line
            if not is_whole:
                raise EOFError
    except EOFError as error:
        raise BadBackup(f"{path} is cut off.") from error
    except (gzip.BadGzipFile, zlib.error, ValueError) as error:
        raise BadBackup(f"{path} is damaged, or is not a Peer Revenue backup.") from error


def _lines() -> Iterator[Any]:
    """The tables are read as they are, which before an upgrade is not as the models have them."""
    loader = MigrationLoader(connection)
    applied = sorted(loader.applied_migrations)
    if not set(applied) <= loader.graph.nodes.keys():
        raise BadBackup("The database is from a later version of Peer Revenue. Back it up with that one.")
    yield {
        "format": FORMAT,
        "version": VERSION,
        "made_at": timezone.now(),
        "sample": settings.SAMPLE,
        "migrations": applied,
    }
    tables = stored_models(loader.project_state(applied).apps)
    kept = {label: model for label, model in tables.items() if not is_derived(model)}
    counts = (model._base_manager.count() for model in kept.values())
    with progress_bar("Backing up", total=lambda: sum(counts), unit=" rows") as advance:
        for label, model in kept.items():
            yield {"table": label, "columns": columns_of(model)}
            for row in rows_of(model):
                yield row
                advance(1)
    yield {"end": True}


def _counting(file: BinaryIO, on_bytes_read: Advance) -> BinaryIO:
    return cast(BinaryIO, CallbackIOWrapper(on_bytes_read, file, "read"))
