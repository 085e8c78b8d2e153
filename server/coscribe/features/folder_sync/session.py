"""What the steps of one sync share: both sides as they stand, and the report."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal, NamedTuple

from coscribe.access.accounts import Actor
from coscribe.documents.filing import FilePath
from coscribe.errors import Problem
from coscribe.features.folder_sync.disk import Disk, Note
from coscribe.features.folder_sync.state import Record, State
from coscribe.features.folder_sync.texts import Address
from coscribe.features.links.paths import Directory
from coscribe.storage.linking.document_files import Located
from coscribe_document.editing.merge import EditConflict
from coscribe_document.errors import DocumentError
from coscribe_document.links import document_address
from coscribe_document.tree import Node

Side = Literal["folder", "project"]


class Outcome(StrEnum):
    IN_PROJECT = "project"
    IN_FOLDER = "folder"
    WARNING = "warning"
    CONFLICT = "conflict"
    FAILURE = "failed"


class Line(NamedTuple):
    """One thing that was done, or that could not be."""

    outcome: Outcome
    path: str
    words: str


@dataclass(slots=True)
class Session:
    actor: Actor
    project_id: str
    disk: Disk
    state: State
    is_dry: bool
    prefer: Side | None
    """The side that wins a conflict, if any does."""
    report: Callable[[Line], None]
    notes: dict[str, Note] = field(default_factory=dict)
    """The files that could be read, by path."""
    records: dict[str, Record] = field(default_factory=dict)
    """The documents that have a file, by id."""
    located: dict[str, Located] = field(default_factory=dict)
    """The project's documents, by id."""
    placed: dict[str, FilePath] = field(default_factory=dict)
    """Where the project would put each of them."""
    kept: list[tuple[str, str]] = field(default_factory=list)
    """The id and the path of each file that the project keeps, to which a note may link."""
    left_alone: set[str] = field(default_factory=set)
    """The ids of the documents that have had a conflict or a failure."""
    sent_images: set[tuple[str, str]] = field(default_factory=set)
    """The images that have gone to the project: the id of each one's document, and its path."""
    foreseen: dict[str, Node] = field(default_factory=dict)
    """In a dry run, the tree that each edited document would have."""

    def say(self, outcome: Outcome, path: str, words: str) -> None:
        self.report(Line(outcome, path, words))

    def active(self) -> Iterator[Record]:
        """Yields the records in the order of their paths, but for those that are left alone."""
        for record in sorted(self.records.values(), key=lambda each: each.path):
            if record.id not in self.left_alone:
                yield record

    def forget(self, record: Record) -> None:
        self.state.forget(record)
        self.records.pop(record.id, None)

    @contextmanager
    def attempt(self, path: str, document_id: str = "") -> Iterator[None]:
        """Reports a conflict or a failure, after which that file and document are left alone."""
        try:
            yield
        except (DocumentError, Problem, OSError) as error:
            outcome = Outcome.CONFLICT if isinstance(error, EditConflict) else Outcome.FAILURE
            words = f"{error.strerror}." if isinstance(error, OSError) else str(error)
            self.say(outcome, path, words)
            self.left_alone.add(document_id)

    def paths(self) -> dict[str, str]:
        """Returns the path that each document's file has, or will have, by its id."""
        coming = {
            key: path.markdown for key, path in self.placed.items() if key not in self.records
        }
        present = {key: record.path for key, record in self.records.items() if key in self.placed}
        return coming | present

    def directory(self) -> Directory:
        return Directory(self.paths().items(), self.kept)

    def addressing(self, record: Record, directory: Directory) -> Address:
        """Returns how to read the links of a file.

        One that it had at the last sync leads where it did, though either file may have moved.
        """
        known = record.base.addresses if record.base else {}

        def address(href: str) -> str:
            found = directory.address(record.path, href)
            target = document_address(known.get(href, ""))
            is_replaced = target and target[0] not in self.placed and found != href
            return found if is_replaced else known.get(href, found)

        return address
