"""Exports gathered in a zip, which can be sent as it grows."""

import posixpath
from io import RawIOBase
from itertools import chain, count
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from coscribe.documents.filing import FilePath
from coscribe.features.exports.exporting import Output


class _Outlet(RawIOBase):
    """Collects the zip's bytes. It cannot seek, so `ZipFile` never goes back on what it wrote."""

    def __init__(self) -> None:
        self.chunks: list[bytes] = []

    def write(self, data: Any, /) -> int:
        self.chunks.append(bytes(data))
        return len(data)


class Archive:
    def __init__(self, file: IO[bytes] | None = None) -> None:
        """With a `file`, the zip is written there, and there is never anything to take."""
        self._outlet = _Outlet()
        self._zip = ZipFile(file or self._outlet, "w", ZIP_DEFLATED)
        self._names: set[str] = set()

    def add(self, stem: str, output: Output, folder: str = "") -> None:
        """Adds an export's files and images. `folder` is empty, or ends in a slash."""
        for format, data in output.files.items():
            self.add_file(folder + stem, f".{format}", data)
        self._add_images(folder, output)

    def add_at(self, path: FilePath, output: Output) -> None:
        """Adds an export's files at their own path, and its images from there."""
        for format, data in output.files.items():
            self.add_file(*posixpath.splitext(path.of(format)), data)
        self._add_images(posixpath.dirname(path.markdown), output)

    def _add_images(self, folder: str, output: Output) -> None:
        for relative, data in output.images.items():
            path = posixpath.normpath(posixpath.join(folder, relative))
            # Documents that give an image the same path show the same image.
            if path.casefold() not in self._names:
                self.add_file(path, "", data)

    def add_file(self, stem: str, suffix: str, data: bytes) -> None:
        """Adds a file. If its name is taken, in any case of letters, it gets a number."""
        numbered = (f"{stem} ({number})" for number in count(2))
        names = (candidate + suffix for candidate in chain([stem], numbered))
        name = next(candidate for candidate in names if candidate.casefold() not in self._names)
        self._names.add(name.casefold())
        self._zip.writestr(name, data)

    def add_kept(self, path: str, data: bytes) -> None:
        """Adds a project's file. It is not compressed, since most kinds are so already."""
        self._names.add(path.casefold())
        self._zip.writestr(path, data, ZIP_STORED)

    def take(self) -> bytes:
        """Returns the bytes of the zip that were written since the last call."""
        chunks = self._outlet.chunks
        self._outlet.chunks = []
        return b"".join(chunks)

    def close(self) -> bytes:
        """Ends the zip, and returns the bytes that have not been taken yet."""
        self._zip.close()
        return self.take()
