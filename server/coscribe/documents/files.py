"""Documents as files on disk: finding them, reading them with their images, and writing."""

import os
import secrets
from collections.abc import Collection, Iterable, Iterator, Sequence
from difflib import unified_diff
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from coscribe.documents.filing import IMAGE_SUFFIXES
from coscribe.errors import Conflict
from coscribe_document.errors import TooLarge, Unreadable
from coscribe_document.importers.html.crops import awaiting_crop, with_crops_applied
from coscribe_document.limits import MAX_FILE_BYTES
from coscribe_document.readers import SUFFIXES, TEXT_SUFFIXES, Imported, read_file

_LESSER_COPIES = (".docx", ".odt", ".html", ".htm", ".xhtml", ".pdf")
"""Of files that differ only in suffix, the later is taken for an export of the earlier."""


class File(NamedTuple):
    path: Path
    relative: Path
    """Its place under the folder that was given."""
    roots: tuple[Path, ...]
    """The folders that its images may be read from."""
    tops: tuple[Path, ...] = ()
    """The folders of its batch, whose contents all land in one output folder."""
    copies: tuple[Path, ...] = ()
    """The files beside it that were passed over, as being it in other formats."""

    @property
    def label(self) -> str:
        return str(self.path)

    @property
    def title(self) -> str:
        return self.path.stem

    def read(self) -> Imported:
        if self.path.is_dir():
            raise Unreadable.untranslated("This folder holds no document, or may not be read.")
        file = read_file(self.path.name, read_limited(self.path))
        return with_crops_applied(file, self.images(awaiting_crop(file)))

    @property
    def is_converted(self) -> bool:
        """Tells whether reading the file converts it from another format.

        Its tree then does not hold all that the file does, so nothing may be written over it.
        """
        return self.path.suffix.lower() in SUFFIXES - TEXT_SUFFIXES

    def require_text(self) -> None:
        if self.is_converted:
            raise Conflict.untranslated(
                f"{self.path.name} is not Markdown or text, so it is never changed: "
                "convert it with `coscribe export --to md`."
            )

    def rewrite(self, before: str, after: str) -> None:
        """Replaces the text that was read with `after`, in the same encoding.

        Raises Conflict if the file no longer holds `before`.
        """
        self.require_text()
        data = read_limited(self.path)
        for encoding in ("utf-8", "utf-16-le", "utf-16-be", "cp1252"):
            if before.encode(encoding, "replace") == data:
                try:
                    return write_atomically(self.path, after.encode(encoding))
                except UnicodeEncodeError:
                    raise Conflict.untranslated(
                        "The new text does not fit the file's encoding."
                    ) from None
        raise Conflict.untranslated("The file changed meanwhile, and was left alone.")

    def images(self, sources: Iterable[str]) -> dict[str, bytes]:
        """Returns the bytes of each image, by its `src`.

        A URL, or a path that leads outside `roots`, is left out.
        """
        paths = {src: path for src in sources if (path := self.image_file(src))}
        # One that is too large or may not be read is reported as any other that is not there.
        return {
            src: read_limited(path)
            for src, path in paths.items()
            if path.stat().st_size <= MAX_FILE_BYTES and os.access(path, os.R_OK)
        }

    def image_file(self, src: str) -> Path | None:
        """Returns the real path of the image, if it is one that `images` may read."""
        spelling = self._spelling(src)
        return (self.path.parent / spelling).resolve() if spelling else None

    def image_place(self, src: str) -> str | None:
        """Returns the path that `src` names from the output, or None if a copy of the image there
        would leave the output folder or clash with a document or another image.
        """
        spelling = self._spelling(src) or ""
        place = Path(os.path.normpath(self.relative.parent / spelling))
        if place.anchor or ".." in place.parts or place.suffix.lower() in SUFFIXES:
            return None
        own = self.path.parent / spelling
        rivals = (top / place for top in self.tops)
        if any(os.path.isfile(rival) and not own.samefile(rival) for rival in rivals):  # noqa: PTH113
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


def find(
    paths: Sequence[Path], but: Collection[Path] = (), suffixes: Collection[str] = SUFFIXES
) -> list[File]:
    """Returns the files given, and the documents in the folders given, each once.

    Hidden folders and those in `but` are passed over. A path that gives nothing is listed as it
    is, and fails when it is read.
    """
    skipped = {folder.resolve() for folder in but}
    tops = tuple(dict.fromkeys(path if path.is_dir() else path.parent for path in paths))
    found: dict[Path, File] = {}
    for path in paths:
        inside = _with_copies(sorted(_walk(path, skipped, suffixes)))
        roots = (path.resolve(),)
        files = [
            File(document, document.relative_to(path), roots, (), copies)
            for document, copies in inside
        ]
        alone = File(path, Path(path.name or "."), (path.parent.resolve(), Path.cwd().resolve()))
        for file in files or [alone]:
            found.setdefault(Path(os.path.abspath(file.path)), file._replace(tops=tops))  # noqa: PTH100
    return list(found.values())


def images_under(paths: Sequence[Path]) -> list[Path]:
    """Returns the image files in those of the paths that are folders, hidden ones aside."""
    found = (image for path in paths for image in _walk(path, set(), IMAGE_SUFFIXES))
    return sorted(image for image in found if image.is_file())


def write_atomically(path: Path, data: bytes) -> None:
    """Writes the file so that a crash leaves either the old one or the new one.

    An old file's permissions and links stay.
    """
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


def _with_copies(paths: list[Path]) -> list[tuple[Path, tuple[Path, ...]]]:
    """Pairs each path with its copies in other formats, which get no entry of their own."""

    def rank(path: Path) -> int:
        suffix = path.suffix.lower()
        return _LESSER_COPIES.index(suffix) if suffix in _LESSER_COPIES else -1

    twins: dict[Path, list[Path]] = {}
    for path in sorted(paths, key=rank):
        twins.setdefault(path.parent / path.stem, []).append(path)
    copies = {
        first: tuple(twin for twin in rest if rank(twin) >= 0) for first, *rest in twins.values()
    }
    passed = {copy for group in copies.values() for copy in group}
    return [(path, copies.get(path, ())) for path in paths if path not in passed]


def _walk(top: Path, skipped: set[Path], suffixes: Collection[str]) -> Iterator[Path]:
    unreadable: list[OSError] = []
    for folder, folders, names in os.walk(top, onerror=unreadable.append):
        here = Path(folder)
        folders[:] = [
            name for name in folders if name[0] != "." and (here / name).resolve() not in skipped
        ]
        shown = (name for name in names if not name.startswith((".", "~$")))  # Office's lock files.
        documents = (here / name for name in shown if Path(name).suffix.lower() in suffixes)
        yield from (path for path in documents if not path.is_fifo())  # Reading one may never end.
    yield from (Path(error.filename) for error in unreadable if Path(error.filename) != top)


def read_limited(path: Path) -> bytes:
    with path.open("rb") as file:
        data = file.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise TooLarge(
            "file_too_large",
            "{name} is over {megabytes} MB.",
            name=path.name,
            megabytes=MAX_FILE_BYTES // 1_000_000,
        )
    return data
