"""Documents as files on disk: finding them, reading them with their images, and writing."""

import os
import secrets
from collections.abc import Collection, Iterable, Iterator, Sequence
from difflib import unified_diff
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from coscribe.errors import Conflict
from coscribe_document.errors import TooLarge, Unreadable
from coscribe_document.limits import MAX_FILE_BYTES
from coscribe_document.readers import SUFFIXES, Imported, read_file

_DOCUMENT_SUFFIXES = {*SUFFIXES, ".pdf", ".docx", ".odt", ".html"}


class File(NamedTuple):
    path: Path
    relative: Path
    """Its place under the folder that was given."""
    roots: tuple[Path, ...]
    """The folders that its images may be read from."""
    tops: tuple[Path, ...] = ()
    """The folders of its batch, whose contents all land in one output folder."""

    @property
    def label(self) -> str:
        return str(self.path)

    @property
    def title(self) -> str:
        return self.path.stem

    def read(self) -> Imported:
        if self.path.is_dir():
            raise Unreadable("This folder holds no document, or may not be read.")
        return read_file(self.path.name, read_limited(self.path))

    def rewrite(self, before: str, after: str) -> None:
        """Replace the text that was read with `after`, in the same encoding."""
        data = read_limited(self.path)
        for encoding in ("utf-8", "utf-16-le", "utf-16-be", "cp1252"):
            if before.encode(encoding, "replace") == data:
                try:
                    return write_atomically(self.path, after.encode(encoding))
                except UnicodeEncodeError:
                    raise Conflict("The new text does not fit the file's encoding.") from None
        raise Conflict("The file changed meanwhile, and was left alone.")

    def images(self, sources: Iterable[str]) -> dict[str, bytes]:
        """An address that is a URL, or leads outside `roots`, finds nothing."""
        spellings = {src: self._spelling(src) for src in sources}
        paths = {src: self.path.parent / each for src, each in spellings.items() if each}
        # One that is too large or may not be read is reported as any other that is not there.
        return {
            src: read_limited(path)
            for src, path in paths.items()
            if path.stat().st_size <= MAX_FILE_BYTES and os.access(path, os.R_OK)
        }

    def image_place(self, src: str) -> str | None:
        spelling = self._spelling(src) or ""
        place = Path(os.path.normpath(self.relative.parent / spelling))
        if place.anchor or ".." in place.parts or place.suffix.lower() in _DOCUMENT_SUFFIXES:
            return None
        own = self.path.parent / spelling
        if any(os.path.isfile(it := top / place) and not own.samefile(it) for top in self.tops):  # noqa: PTH113
            return None
        return os.path.normpath(spelling)

    def _spelling(self, src: str) -> str | None:
        for spelling in (unquote(src.partition("#")[0].partition("?")[0]), src):
            if "\0" not in spelling:
                path = Path(os.path.realpath(self.path.parent / spelling))
                # Unlike `Path.is_file`, this says no to a name too long to be one.
                if any(map(path.is_relative_to, self.roots)) and os.path.isfile(path):  # noqa: PTH113
                    return spelling
        return None


def find(paths: Sequence[Path], but: Collection[Path] = ()) -> list[File]:
    """The files given, and the documents in the folders given, each once.

    Hidden folders and those in `but` are passed over. A path that gives nothing is listed as it
    is, and fails when it is read.
    """
    skipped = {each.resolve() for each in but}
    tops = tuple(dict.fromkeys(each if each.is_dir() else each.parent for each in paths))
    found: dict[Path, File] = {}
    for path in paths:
        inside = sorted(_walk(path, skipped))
        files = [File(each, each.relative_to(path), (path.resolve(),)) for each in inside]
        alone = File(path, Path(path.name or "."), (path.parent.resolve(), Path.cwd().resolve()))
        for file in files or [alone]:
            found.setdefault(Path(os.path.abspath(file.path)), file._replace(tops=tops))  # noqa: PTH100
    return list(found.values())


def write_atomically(path: Path, data: bytes) -> None:
    """A crash leaves the old file or the new one. An old file's permissions and links stay."""
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{secrets.token_hex(8)}.partial")
    try:
        with partial.open("xb") as file:
            if path.exists():
                partial.chmod(path.stat().st_mode)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def line_diff(name: str, before: str, after: str) -> str:
    lines = unified_diff(before.splitlines(), after.splitlines(), name, name, lineterm="")
    return "\n".join(lines)


def _walk(top: Path, skipped: set[Path]) -> Iterator[Path]:
    unreadable: list[OSError] = []
    for folder, folders, names in os.walk(top, onerror=unreadable.append):
        here = Path(folder)
        folders[:] = [n for n in folders if n[0] != "." and (here / n).resolve() not in skipped]
        found = (here / n for n in names if n[0] != "." and Path(n).suffix.lower() in SUFFIXES)
        yield from (each for each in found if not each.is_fifo())  # Reading one may never end.
    yield from (Path(error.filename) for error in unreadable if Path(error.filename) != top)


def read_limited(path: Path) -> bytes:
    with path.open("rb") as file:
        data = file.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise TooLarge(f"{path.name} is over {MAX_FILE_BYTES // 1_000_000} MB.")
    return data
