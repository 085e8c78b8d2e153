"""Copying every row from one database to another of the same format, SQLite or PostgreSQL."""

from datetime import UTC, datetime
from typing import Any

from sqlalchemy import Connection, MetaData, func, select
from sqlalchemy.exc import IntegrityError

from coscribe.errors import Conflict
from coscribe.storage import word_index

_ROWS_AT_ONCE = 50
_HOLD_WHOLE_FILES = ("original", "job_file", "file_part")


def copy_rows(source: Connection, target: Connection) -> int:
    """Copies every row into an empty database, and returns their count.

    The index of words is not copied: the target's own triggers or index make it.
    """
    source_tables = _tables(source).tables
    target_tables = _tables(target).sorted_tables
    total = 0
    if any(target.scalar(select(1).select_from(table).limit(1)) for table in target_tables):
        raise Conflict.untranslated("The store to be filled is not empty, so nothing was written.")
    for table in target_tables:
        origin = source_tables[table.name]
        at_once = 1 if table.name in _HOLD_WHOLE_FILES else _ROWS_AT_ONCE
        result = source.execute(select(origin).execution_options(yield_per=at_once))
        for rows in result.mappings().partitions():
            values = [{name: _in_utc(value) for name, value in row.items()} for row in rows]
            try:
                target.execute(table.insert(), values)
            except IntegrityError:
                fault = f"The table {table.name} contradicts the others, so nothing was written."
                raise Conflict.untranslated(fault) from None
        count = target.execute(select(func.count()).select_from(table)).scalar_one()
        if count != source.scalar(select(func.count()).select_from(origin)):
            raise Conflict.untranslated(
                f"The table {table.name} did not arrive whole, so nothing was written."
            )
        total += count
    return total


def _tables(connection: Connection) -> MetaData:
    """Reads the tables from the database itself, since an earlier release's are not the ones in
    `tables/`.
    """
    metadata = MetaData()
    metadata.reflect(
        connection, only=lambda name, _: not name.startswith(("alembic", word_index.NAME))
    )
    return metadata


def _in_utc(value: Any) -> Any:
    """Puts a datetime in UTC, since SQLite keeps no time zone and PostgreSQL answers in its own."""
    if not isinstance(value, datetime):
        return value
    return value.astimezone(UTC) if value.tzinfo else value.replace(tzinfo=UTC)
