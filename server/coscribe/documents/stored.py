"""A stored document as a plain value, which can go to a worker process."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from unicodedata import normalize

from coscribe.documents.filing import FilePath, Filing
from coscribe_document.crdt.replica import Replica
from coscribe_document.readers import Imported


class Stored(NamedTuple):
    id: str
    title: str
    owner: str
    """The account's address."""
    updates: list[bytes]
    source: str | None
    assets: dict[str, bytes]
    filing: Filing = Filing()
    image_files: Mapping[str, bytes] = {}
    """The files that some of its images came from, which go out with its Markdown."""

    @property
    def label(self) -> str:
        return f"{self.title} ({self.id})" if self.title else self.id

    @property
    def stem(self) -> str:
        return PurePosixPath(self.filing.name).stem if self.filing.name else safe_stem(self.title)

    @property
    def path(self) -> FilePath | None:
        """Returns its place among the documents that it goes out with, if there are any."""
        return self.filing.paths.get(self.id)

    @property
    def relative(self) -> Path:
        return Path(
            f"{self.path.stem}.md" if self.path else f"{safe_stem(self.title)} {self.id}.md"
        )

    def read(self) -> Imported:
        return Imported(Replica(self.updates).tree(), [], self.source)

    def images(self, sources: Iterable[str]) -> dict[str, bytes]:
        return {src: self.assets[src] for src in sources if src in self.assets}

    def image_place(self, src: str) -> str | None:
        return self.filing.image_places.get(src)


def safe_stem(title: str) -> str:
    """Turns a title into a file name, without suffix, that any system allows."""
    safe = re.sub(r"[^\w ,.'’()-]+", " ", normalize("NFC", title))[:60]
    return " ".join(safe.split()).strip(" .") or "document"
