"""Triggers that copy each paper's tokens and categories into the index. See peerrev.core.triggers.

Papers may have changed while the triggers were off, so installing them also brings the index up to date.
"""

from django.db import connection

from peerrev.core.triggers import Trigger

PAPERS = "papers_paper"
_CHANGE = "UPDATE OF id, search_text, categories"


def triggers(vendor: str) -> list[Trigger]:
    if "search_index" not in connection.introspection.table_names():
        return []
    return _for_sqlite() if vendor == "sqlite" else _for_postgresql()


def _tokens(row: str) -> str:
    """`["cs.DC", "cs.OS"]` adds `# #cs.dc# #cs.os#`."""
    codes = f"""replace(replace(lower(CAST({row}.categories AS text)), '"', '#'), ',', '')"""
    return f"{row}.search_text || ' # ' || rtrim(ltrim({codes}, '['), ']')"


def _for_sqlite() -> list[Trigger]:
    add = f"INSERT INTO search_index (rowid, tokens) VALUES (new.id, {_tokens('new')});"
    remove = (
        f"INSERT INTO search_index (search_index, rowid, tokens) VALUES ('delete', old.id, {_tokens('old')});"
    )
    rebuild = (
        "INSERT INTO search_index (search_index) VALUES ('delete-all')",
        f"INSERT INTO search_index (rowid, tokens) SELECT id, {_tokens(PAPERS)} FROM {PAPERS} ORDER BY id",
    )
    return [
        Trigger(name, PAPERS, (f"CREATE TRIGGER {name} AFTER {event} ON {PAPERS} BEGIN {body} END", *then))
        for name, event, body, then in [
            ("search_index_remove", "DELETE", remove, ()),
            ("search_index_change", _CHANGE, remove + add, ()),
            ("search_index_add", "INSERT", add, rebuild),
        ]
    ]


def _for_postgresql() -> list[Trigger]:
    def digest(row: str) -> str:
        return f"hashtextextended({_tokens(row)}, 0)"

    def entry(row: str) -> str:
        # Written out with positions, because to_tsvector would split the tokens by rules of its own.
        return f"""{row}.id, {digest(row)}, (
            SELECT string_agg(token || ':' || least(place, 16383), ' ')::tsvector
            FROM unnest(string_to_array({_tokens(row)}, ' ')) WITH ORDINALITY AS t (token, place)
            WHERE token <> '')"""

    statements = (
        f"""CREATE OR REPLACE FUNCTION search_index_keep() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
            IF TG_OP <> 'INSERT' THEN DELETE FROM search_index WHERE id = old.id; END IF;
            IF TG_OP <> 'DELETE' THEN
                INSERT INTO search_index (id, digest, tokens) SELECT {entry("new")}
                ON CONFLICT (id) DO UPDATE SET digest = excluded.digest, tokens = excluded.tokens;
            END IF;
            RETURN NULL;
        END $$""",
        f"""CREATE TRIGGER search_index_keep AFTER INSERT OR DELETE OR {_CHANGE} ON {PAPERS}
            FOR EACH ROW EXECUTE FUNCTION search_index_keep()""",
        f"""DELETE FROM search_index entry WHERE NOT EXISTS (
            SELECT FROM {PAPERS} paper WHERE paper.id = entry.id AND {digest("paper")} = entry.digest)""",
        f"""INSERT INTO search_index (id, digest, tokens) SELECT {entry("paper")} FROM {PAPERS} paper
            WHERE NOT EXISTS (SELECT FROM search_index entry WHERE entry.id = paper.id) ORDER BY paper.id""",
    )
    return [Trigger("search_index_keep", PAPERS, statements)]
