"""Writing and reading the bytes of files. They are stored in parts, and never change."""

import math
from collections.abc import AsyncIterator

from sqlmodel import Session, col, insert, select

from coscribe.errors import NotFound
from coscribe.storage.files import records
from coscribe.storage.store import Store
from coscribe.storage.tables import FilePart, KeptFile

PART_BYTES = 1_000_000


def add(session: Session, file: KeptFile, data: bytes) -> None:
    session.add(file)
    session.flush()
    for number in part_numbers(file):
        start = number * PART_BYTES
        row = {"file_id": file.id, "number": number, "data": data[start : start + PART_BYTES]}
        session.connection().execute(insert(FilePart), row)


def part_numbers(file: KeptFile) -> range:
    return range(math.ceil(file.size / PART_BYTES))


def part(session: Session, file_id: str, number: int) -> bytes:
    if found := session.get(FilePart, (file_id, number)):
        return found.data
    raise NotFound.of(records.ABSENT)


def whole(session: Session, file_id: str) -> bytes:
    """Returns all the file's bytes, and raises NotFound if it has been erased."""
    parts = select(FilePart.data).filter_by(file_id=records.get(session, file_id).id)
    return b"".join(session.exec(parts.order_by(col(FilePart.number))))


async def of_project(store: Store, project_id: str) -> AsyncIterator[tuple[KeptFile, bytes]]:
    """Yields each of a project's files, which names its folder, with its bytes.

    One is in memory at a time. A file that is trashed, erased or moved out before its turn is
    passed over. The caller checks the reader's rights.
    """
    for file in await store.read(records.of_project, project_id):
        if still_there := await store.read(_if_inside, file.id, project_id):
            yield still_there


def _if_inside(session: Session, file_id: str, project_id: str) -> tuple[KeptFile, bytes] | None:
    file = session.get(KeptFile, file_id)
    if file is None or file.trashed_at or file.project_id != project_id:
        return None
    return file, whole(session, file_id)
