"""The import's baseline: parse the JSON, and insert it as it is into a table with a full-text index."""

import json
import os
import sqlite3
import sys
from pathlib import Path

COLUMNS = "id, day, categories, title, authors, abstract"


def rows(file):
    with Path(file).open("rb") as lines:
        for paper in map(json.loads, lines):
            authors = paper["authors"] if isinstance(paper["authors"], str) else ", ".join(paper["authors"])
            categories = " ".join(paper["categories"])
            yield paper["id"], paper["date"], categories, paper["title"], authors, paper["abstract"]


def into_sqlite(files):
    database = sqlite3.connect(Path(os.environ["PEERREV_DATA_DIR"], "raw.sqlite3"))
    database.executescript(
        """PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL;
           CREATE VIRTUAL TABLE raw
           USING fts5 (id UNINDEXED, day UNINDEXED, categories, title, authors, abstract)"""
    )
    for file in files:
        with database:
            database.executemany("INSERT INTO raw VALUES (?, ?, ?, ?, ?, ?)", rows(file))


def into_postgresql(files):
    import psycopg

    with psycopg.connect(os.environ["DATABASE_URL"], autocommit=True) as database:
        database.execute(
            """CREATE TABLE raw (id text, day date, categories text, title text, authors text, abstract text,
                   words tsvector GENERATED ALWAYS AS (
                       to_tsvector('simple', categories || ' ' || title || ' ' || authors || ' ' || abstract)
                   ) STORED);
               CREATE INDEX ON raw USING gin (words)"""
        )
        for file in files:
            with database.cursor().copy(f"COPY raw ({COLUMNS}) FROM STDIN") as copy:
                for row in rows(file):
                    copy.write_row(row)


if __name__ == "__main__":
    (into_postgresql if os.environ["DATABASE_URL"] else into_sqlite)(sys.argv[1:])
