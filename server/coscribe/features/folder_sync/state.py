"""What a folder remembers of its last sync, in `.coscribe/`, which git ignores.

Each document has a record of its own, replaced whole. A change that takes two steps is announced
in the record first, so that after a crash the next sync can tell whether it was made.
"""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from filelock import FileLock, Timeout
from pydantic import BaseModel, ValidationError

from coscribe.documents.files import write_atomically
from coscribe.errors import Conflict, WrongCall
from coscribe.storage.tables import now

Model = TypeVar("Model", bound=BaseModel)

FOLDER = ".coscribe"


class Base(BaseModel):
    """A text that a file and its document have both held, from which their changes are counted."""

    text: str
    addresses: dict[str, str] = {}
    """What the document has for each link that the text writes another way."""
    sources: dict[str, str] = {}
    """The same for the `src` of each image."""


class Record(BaseModel):
    id: str
    path: str
    """Where the file is."""
    placed: str
    """Where the project would have put it, which differs if a name had to be changed."""
    seq: int = 0
    base: Base | None = None
    """It is None until the file has been written."""
    images: dict[str, str] = {}
    """The digest of each image that both sides have held, by its path."""
    next_base: Base | None = None
    """It becomes the base once the edit `edit_id` is made, or else the staged file is moved."""
    edit_id: str | None = None


class _Link(BaseModel):
    project_id: str


class State:
    """In a dry run, it writes nothing."""

    def __init__(self, root: Path, is_dry: bool) -> None:
        self._folder = root / FOLDER
        self._records = self._folder / "documents"
        self._is_dry = is_dry

    def project_id(self) -> str | None:
        file = self._folder / "project.json"
        return _read(_Link, file).project_id if file.exists() else None

    @contextmanager
    def held(self, project_id: str) -> Iterator[None]:
        """Ties the folder to the project, and keeps any other sync of it out meanwhile."""
        if self._is_dry:
            yield
            return
        if not (self._folder / ".gitignore").exists():
            write_atomically(self._folder / ".gitignore", b"*\n")
        try:
            lock = FileLock(self._folder / "lock").acquire(timeout=0)
        except Timeout:
            raise Conflict.untranslated("Another sync of this folder is running.") from None
        with lock:
            link = _Link(project_id=project_id)
            write_atomically(self._folder / "project.json", link.model_dump_json().encode())
            shutil.rmtree(self._folder / "conflicts", ignore_errors=True)
            yield

    def records(self) -> list[Record]:
        return [_read(Record, file) for file in sorted(self._records.glob("*.json"))]

    def save(self, record: Record) -> None:
        file = self._own_file(record, ".json")
        data = record.model_dump_json().encode()
        if not self._is_dry and not (file.exists() and file.read_bytes() == data):
            write_atomically(file, data)

    def forget(self, record: Record) -> None:
        if not self._is_dry:
            self._own_file(record, ".json").unlink(missing_ok=True)
            self.staged(record).unlink(missing_ok=True)

    def announce(self, record: Record, base: Base, edit_id: str | None = None) -> None:
        record.next_base = base
        record.edit_id = edit_id
        self.save(record)

    def settle(self, record: Record, was_made: bool) -> None:
        """Ends what was announced."""
        record.base = record.next_base if was_made else record.base
        record.next_base = None
        record.edit_id = None
        self.save(record)
        if not self._is_dry:
            self.staged(record).unlink(missing_ok=True)

    def staged(self, record: Record) -> Path:
        """Returns where a file's next text waits. It is gone as soon as the file has that text."""
        return self._own_file(record, ".staged")

    def aside(self, path: str) -> Path:
        """Returns where to keep a file that is removed, or whose changes are given up."""
        return self._folder / "removed" / f"{now():%Y-%m-%d %H.%M.%S.%f}" / path

    def show_conflict(self, path: str, text: str) -> None:
        """Keeps the project's version of a file until the next sync, to compare it with."""
        if not self._is_dry:
            write_atomically(self._folder / "conflicts" / path, text.encode())

    def _own_file(self, record: Record, suffix: str) -> Path:
        return self._records / f"{Path(record.id).name}{suffix}"


def _read(kind: type[Model], file: Path) -> Model:
    try:
        return kind.model_validate_json(file.read_bytes())
    except ValidationError:
        raise WrongCall.untranslated(
            f"{file} is damaged. Delete it: the next sync compares both sides anew."
        ) from None
