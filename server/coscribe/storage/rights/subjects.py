"""What can be shared: a document or a project."""

from typing import Literal, NamedTuple


class Subject(NamedTuple):
    kind: Literal["document", "project"]
    id: str

    @property
    def key(self) -> dict[str, str]:
        """The column of a grant that names it, with its value."""
        return {f"{self.kind}_id": self.id}
