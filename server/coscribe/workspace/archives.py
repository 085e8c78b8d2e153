"""Exports gathered in a zip."""

from io import BytesIO
from itertools import chain, count
from zipfile import ZIP_DEFLATED, ZipFile

from coscribe.workspace.exports import Output


class Archive:
    def __init__(self) -> None:
        self._buffer = BytesIO()
        self._zip = ZipFile(self._buffer, "w", ZIP_DEFLATED)
        self._names: set[str] = set()

    def add(self, stem: str, output: Output) -> None:
        """A second document of the same name gets a number."""
        for format, data in output.files.items():
            stems = chain([stem], (f"{stem} ({number})" for number in count(2)))
            names = (f"{each}.{format}" for each in stems)
            self.add_file(next(each for each in names if each.casefold() not in self._names), data)
        for path, data in output.images.items():
            if path.casefold() not in self._names:  # A stored image is named by its content.
                self.add_file(path, data)

    def add_file(self, name: str, data: bytes) -> None:
        self._names.add(name.casefold())
        self._zip.writestr(name, data)

    def close(self) -> bytes:
        self._zip.close()
        return self._buffer.getvalue()
