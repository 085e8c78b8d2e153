"""The folder that is kept in step: its notes, and changing its files without leaving it."""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from coscribe.documents.files import read_limited
from coscribe.documents.filing import encoding_of
from coscribe.errors import Conflict
from coscribe_document.decoding import decode
from coscribe_document.readers import TEXT_SUFFIXES
from coscribe_document.signatures import require_kind


class Note(NamedTuple):
    """A Markdown or text file, as it was read."""

    data: bytes
    text: str

    @property
    def encoding(self) -> str:
        return encoding_of(self.text, self.data)


class Disk:
    """Every path is relative to the folder, with slashes."""

    def __init__(self, root: Path) -> None:
        self.root = root.resolve()

    def note_paths(self) -> list[str]:
        """Lists the notes, hidden ones aside.

        Raises OSError if a folder cannot be read, since its notes would seem to be deleted.
        """
        if not self.root.exists():
            return []
        paths = []
        for folder, folders, names in os.walk(self.root, onerror=_raise):
            folders[:] = [name for name in folders if not name.startswith(".")]
            shown = (Path(folder, name) for name in names if not name.startswith((".", "~$")))
            notes = (path for path in shown if path.suffix.lower() in TEXT_SUFFIXES)
            paths += [path.relative_to(self.root).as_posix() for path in notes]
        return sorted(paths)

    def note(self, path: str) -> Note:
        data = self.read(path)
        if data is None:
            raise Conflict.untranslated("It is not an ordinary file, or has just been deleted.")
        require_kind(path, data, "text")
        return Note(data, decode(path, data))

    def read(self, path: str) -> bytes | None:
        """Returns the file's bytes, or None if there is no such file."""
        file = self.file(path)
        return read_limited(file) if file.is_file() else None

    def file(self, path: str) -> Path:
        """Returns where the path is, however the disk composes its accents.

        Raises Conflict if a symbolic link is on the way.
        """
        place = self.root
        for name in path.split("/"):
            decomposed = place / normalize("NFD", name)
            is_decomposed = not (place / name).exists() and decomposed.exists()
            place = decomposed if is_decomposed else place / name
            if place.is_symlink():
                raise Conflict.untranslated(f"{name} is a symbolic link, which is not followed.")
        return place

    def is_free(self, path: str, but_for: str | None = None) -> bool:
        """Tells whether nothing is at the path, unless it is the file `but_for` in another case."""
        file = self.file(path)
        return not file.exists() or (but_for is not None and file.samefile(self.file(but_for)))

    def has_folder(self, path: str) -> bool:
        """Tells whether there is a folder of just that name, even where the disk ignores case."""
        folder = self.file(path)
        beside = folder.parent.iterdir() if folder.is_dir() else ()
        return normalize("NFC", folder.name) in [normalize("NFC", each.name) for each in beside]

    def move(self, path: str, target: Path) -> None:
        """Moves the file, and removes the folders that this leaves empty."""
        file = self.file(path)
        target.parent.mkdir(parents=True, exist_ok=True)
        file.replace(target)
        with suppress(OSError):  # The first folder that is not empty ends it.
            for folder in file.parents[: path.count("/")]:
                folder.rmdir()

    def spelling(self, path: str) -> str:
        """Returns the path as `note_paths` lists it."""
        return self.file(path).relative_to(self.root).as_posix()


def _raise(error: OSError) -> None:
    raise error
