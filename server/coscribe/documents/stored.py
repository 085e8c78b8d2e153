"""A stored document as a plain value, which can go to a worker process."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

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

    @property
    def label(self) -> str:
        return f"{self.title} ({self.id})" if self.title else self.id

    @property
    def stem(self) -> str:
        return safe_stem(self.title)

    @property
    def relative(self) -> Path:
        return Path(f"{self.stem} {self.id}.md")

    def read(self) -> Imported:
        return Imported(Replica(self.updates).tree(), [], self.source)

    def images(self, sources: Iterable[str]) -> dict[str, bytes]:
        return {src: self.assets[src] for src in sources if src in self.assets}

    def image_place(self, src: str) -> None:
        """Gives no place, because two stored documents may use one name for different images."""


def safe_stem(title: str) -> str:
    """Turns a title into a file name, without suffix, that any system allows."""
    safe = re.sub(r"[^\w ,.'’()-]+", " ", normalize("NFC", title))[:60]
    return " ".join(safe.split()).strip(" .") or "document"
