"""The index of terms: FTS5 on SQLite, and `tsvector` on PostgreSQL. Terms arrive folded."""

from collections.abc import Sequence
from typing import Any, TypeVar

from sqlalchemy import Select, column, table, text
from sqlmodel import Session, col

from coscribe.storage.tables import IndexedPassage

Query = TypeVar("Query", bound=Select[*tuple[Any, ...]])

NAME = "word_index"
"""The migration makes it by hand, with SQLite's tables whose names start the same."""
_FTS = table(NAME, column("rowid"))
_PAGES_AT_ONCE = 500


def holding(session: Session, query: Query, terms: Sequence[str], begun: bool) -> Query:
    """Its passages that have all the terms, latest first. If `begun`, the last may go on."""
    if session.get_bind().dialect.name == "sqlite":
        wanted = " ".join(f'"{each}"' for each in terms) + "*" * begun
        query = query.join(_FTS, _FTS.c.rowid == IndexedPassage.id).order_by(_FTS.c.rowid.desc())
        return query.where(text(f"{NAME} MATCH :terms").bindparams(terms=wanted))
    wanted = " & ".join(f"'{each}'" for each in terms) + ":*" * begun
    condition = text("array_to_tsvector(string_to_array(terms, ' ')) @@ CAST(:terms AS tsquery)")
    return query.where(condition.bindparams(terms=wanted)).order_by(col(IndexedPassage.id).desc())


def sweep(session: Session, first: bool) -> bool:
    """FTS5 keeps deleted terms until it merges them out. Do some; return whether more is left."""
    connection = session.connection()
    if connection.dialect.name != "sqlite":
        return False
    before = connection.exec_driver_sql("SELECT total_changes()").scalar_one()
    pages = -_PAGES_AT_ONCE if first else _PAGES_AT_ONCE
    connection.exec_driver_sql(f"INSERT INTO {NAME}({NAME}, rank) VALUES ('merge', {pages})")
    return bool(connection.exec_driver_sql("SELECT total_changes()").scalar_one() - before > 1)
