"""What a batch command works on: files or stored documents, behind one face."""

from collections.abc import Iterable
from pathlib import Path
from typing import Protocol

from coscribe_document.readers import Imported


class Input(Protocol):
    @property
    def label(self) -> str:
        """How a message names it."""

    @property
    def title(self) -> str:
        """What stands for a title if its text has none."""

    @property
    def relative(self) -> Path:
        """Where its output goes under an output folder, but for the suffix."""

    def read(self) -> Imported: ...

    def images(self, sources: Iterable[str]) -> dict[str, bytes]: ...

    def image_place(self, src: str) -> str | None:
        """The path that `src` names from its output, if a copy of the image may be put there."""
