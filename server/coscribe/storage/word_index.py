"""The indexes of terms: FTS5 on SQLite, and `tsvector` on PostgreSQL. Terms arrive folded."""

from typing import Any, NamedTuple, TypeVar

from sqlalchemy import (
    ColumnElement,
    Integer,
    Select,
    SQLColumnExpression,
    bindparam,
    column,
    table,
    text,
)
from sqlmodel import Session, and_, col, true

from coscribe.storage.tables import IndexedComment, IndexedPassage
from coscribe_document.index_terms import Pattern

Query = TypeVar("Query", bound=Select[*tuple[Any, ...]])

NAME = "word_index"
"""Migrations make them by hand. Their names start so, as do those of SQLite's own tables."""
_PAGES_AT_ONCE = 500
_USE_THE_INDEX = text(
    "SELECT set_config('enable_seqscan', 'off', true), set_config('jit', 'off', true)"
)
"""PostgreSQL thinks it cheap to make a row's `tsvector` anew, and for a common word would do so
for every row. This forbids it until the transaction ends, and spares compiling a query that then
looks costly."""


class WordIndex(NamedTuple):
    """The index of one table's column `terms`."""

    name: str
    id: SQLColumnExpression[int]
    terms: SQLColumnExpression[str]

    def holding(
        self, session: Session, query: Query, pattern: Pattern
    ) -> tuple[Query, ColumnElement[int]]:
        """Narrows a query on the table to the rows that have the pattern.

        Also returns the id as the index has it. On SQLite, sorting by that costs nothing, and a
        test of it spares reading the row.
        """
        query = query.where(self.has_stretches(pattern))
        if session.get_bind().dialect.name == "sqlite":
            wanted = [f'"{term}"' for term in pattern.terms]
            wanted += [f'"{pattern.prefix}"*'] if pattern.prefix else []
            index = table(self.name, column("rowid", Integer))
            match = text(f"{self.name} MATCH :terms")
            match = match.bindparams(bindparam("terms", " ".join(wanted), unique=True))
            return query.join(index, index.c.rowid == self.id).where(match), index.c.rowid
        session.execute(_USE_THE_INDEX)
        wanted = [f"'{term}'" for term in pattern.terms]
        wanted += [f"'{pattern.prefix}':*"] if pattern.prefix else []
        match = text("array_to_tsvector(string_to_array(terms, ' ')) @@ CAST(:terms AS tsquery)")
        match = match.bindparams(bindparam("terms", " & ".join(wanted), unique=True))
        # Given the bare id to sort by, PostgreSQL may walk the whole table and not use the index.
        return query.where(match), self.id + 0

    def has_all(self, pattern: Pattern) -> ColumnElement[bool]:
        """Tests a row for a pattern that has no prefix, without the index."""
        return and_(self.has_stretches(pattern), *(self.has(f" {term} ") for term in pattern.terms))

    def has_stretches(self, pattern: Pattern) -> ColumnElement[bool]:
        return and_(true(), *(self.has(stretch) for stretch in pattern.stretches))

    def has(self, stretch: str) -> ColumnElement[bool]:
        """Tests a row without the index. No term holds a character that LIKE would interpret."""
        return (" " + self.terms + " ").contains(stretch)


PASSAGES = WordIndex(NAME, col(IndexedPassage.id), col(IndexedPassage.terms))
COMMENTS = WordIndex(f"{NAME}_of_comments", col(IndexedComment.id), col(IndexedComment.terms))


def sweep(session: Session, first: bool) -> bool:
    """FTS5 keeps deleted terms until it merges them out. Do some; return whether more is left."""
    connection = session.connection()
    if connection.dialect.name != "sqlite":
        return False
    pages = -_PAGES_AT_ONCE if first else _PAGES_AT_ONCE
    is_more_left = False
    for name in (PASSAGES.name, COMMENTS.name):
        before = connection.exec_driver_sql("SELECT total_changes()").scalar_one()
        connection.exec_driver_sql(f"INSERT INTO {name}({name}, rank) VALUES ('merge', {pages})")
        after = connection.exec_driver_sql("SELECT total_changes()").scalar_one()
        is_more_left |= after - before > 1
    return is_more_left
