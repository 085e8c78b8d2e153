"""The interface that a batch command works on, for files and stored documents alike."""

from collections.abc import Iterable
from pathlib import Path
from typing import Protocol

from coscribe_document.readers import Imported


class Input(Protocol):
    @property
    def label(self) -> str:
        """Returns the name that messages call it by."""

    @property
    def title(self) -> str:
        """Returns the title to use if its text has none."""

    @property
    def relative(self) -> Path:
        """Returns where its output goes under an output folder, but for the suffix."""

    def read(self) -> Imported: ...

    def images(self, sources: Iterable[str]) -> dict[str, bytes]: ...

    def image_place(self, src: str) -> str | None:
        """Returns the path that `src` names from its output, or None if no copy of the image may be
        put there.
        """
