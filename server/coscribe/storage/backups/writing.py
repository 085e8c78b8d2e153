"""The backup file: a SQLite database, whatever the store is, followed by its SHA-256."""

import hashlib
import os
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import mkstemp
from typing import BinaryIO

from sqlalchemy import Connection, Engine

from coscribe.errors import Conflict, NotFound, Unavailable, WrongCall
from coscribe.storage import databases
from coscribe.storage.backups.copying import copy_rows
from coscribe.storage.formats import format_of
from coscribe_document.errors import Unreadable

_MARK = b"Cscr"
"""The SQLite application id that marks a file as a backup."""
_MARK_AT = 68
"""Where SQLite's header holds the application id."""
_DIGEST_BYTES = 32
_CHUNK_BYTES = 1 << 20


def back_up(folder: Path, url: str, path: Path, force: bool) -> None:
    """Writes a backup of the store to `path`.

    The store is only read: it is neither created nor upgraded.
    """
    path = path.resolve()
    file = folder.resolve() / databases.FILE_NAME
    if not path.parent.is_dir():
        raise WrongCall.untranslated(f"There is no folder {path.parent}.")
    if str(path).startswith(str(file)) or (path.exists() and not path.is_file()):
        raise WrongCall.untranslated(f"{path} is not a file that a backup can replace.")
    if path.exists() and not force:
        raise Conflict.untranslated(f"{path} exists: add --force to replace it.")
    if not url and not file.is_file():
        raise NotFound.untranslated(f"There is no store in {folder}.")
    engine = databases.postgresql(url).reading if url else databases.sqlite_file(file, "ro")
    try:
        write(engine, path)
    except databases.FAILURES as error:
        raise Unavailable.untranslated(f"No backup was made: {databases.cause(error)}.") from error
    finally:
        engine.dispose()


def write(store: Engine, path: Path) -> None:
    """Writes the store as it was at one moment, without making its writers wait."""
    with _replacing(path) as partial:
        with store.connect() as source:
            store_format = format_of(source)
            if store_format is None:
                raise NotFound.untranslated("There is no store in this database.")
            copy = _copy_sqlite if source.dialect.name == "sqlite" else _copy_postgresql
            copy(source, store_format, partial)
        with databases.sqlite_file(partial).begin() as backup:
            backup.exec_driver_sql(f"PRAGMA application_id = {int.from_bytes(_MARK)}")
            if backup.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
                raise Unavailable.untranslated("The store is damaged, so no backup was made.")
        with partial.open("r+b") as file:
            file.write(_digest(file, partial.stat().st_size))
            file.flush()
            os.fsync(file.fileno())


def verify(path: Path) -> None:
    """Raises Unreadable unless the file is a backup whose every byte is as it was written."""
    with path.open("rb") as file:
        if file.read(_MARK_AT + len(_MARK))[_MARK_AT:] != _MARK:
            raise Unreadable.untranslated(f"{path} is not a backup made by `coscribe backup`.")
        file.seek(0)
        if _digest(file, path.stat().st_size - _DIGEST_BYTES) != file.read():
            raise Unreadable.untranslated(
                f"{path} is damaged or cut short, so nothing was restored."
            )


def _copy_sqlite(source: Connection, _: str, path: Path) -> None:
    source.rollback()  # This statement is a transaction by itself.
    with closing(source.connection.cursor()) as cursor:
        cursor.execute("VACUUM INTO ?", (str(path),))


def _copy_postgresql(source: Connection, format: str, path: Path) -> None:
    from coscribe.storage.migrating import migrate

    databases.allow_idling(source)
    with databases.sqlite_file(path).begin() as target:
        migrate(target, format)
        copy_rows(source, target)


def _digest(file: BinaryIO, size: int) -> bytes:
    digest = hashlib.sha256()
    while chunk := file.read(min(_CHUNK_BYTES, size - file.tell())):
        digest.update(chunk)
    return digest.digest()


@contextmanager
def _replacing(path: Path) -> Iterator[Path]:
    """Yields an empty file that only its owner can read, which replaces `path` once it is whole."""
    descriptor, name = mkstemp(".partial", ".coscribe-", path.parent)
    os.close(descriptor)
    try:
        yield Path(name)
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)
    if sys.platform != "win32":
        folder = os.open(path.parent, os.O_RDONLY)
        os.fsync(folder)
        os.close(folder)
