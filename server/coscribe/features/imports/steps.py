"""The steps of an import. Each is one transaction, and returns what the report will say of it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict
from typing import Any, Concatenate, NamedTuple, ParamSpec, Protocol

from coscribe.features.files import queries as file_queries
from coscribe.features.files.names import folder_names
from coscribe.features.imports import placing, queries
from coscribe.jobs.queries import Steps
from coscribe.jobs.recorded_errors import RecordedError
from coscribe.storage import documents, projects
from coscribe.storage.linking import document_files
from coscribe.storage.store import Session, Store
from coscribe.storage.tables import Document, FailedImport, KeptFile, Project
from coscribe_document.errors import Notice

Parameters = ParamSpec("Parameters")
Step = dict[str, Any]

LONGEST_NAME = 300


class SentFile(NamedTuple):
    """What is kept of the file that a document is made from, beside its text."""

    path: str
    folder_names: Sequence[str]
    """As they were sent."""
    name: str
    encoding: str = "utf-8"
    images: Mapping[str, bytes] = {}
    """The files of the images that came with some Markdown, by `src`."""


class Journal(Protocol):
    """Where an import takes its steps. On the server it is the `RunningJob`."""

    steps: Steps

    def set_progress(self, done: int, total: int | None) -> None: ...

    async def step(
        self,
        name: str,
        query: Callable[Concatenate[Session, Parameters], Step],
        *args: Parameters.args,
        **kwargs: Parameters.kwargs,
    ) -> Step: ...


class CommandJournal:
    """Takes an import's steps with no job, since a command reads its files from its own disk and
    ends with its terminal.
    """

    def __init__(self, store: Store) -> None:
        self._store = store
        self.steps: Steps = {}

    def set_progress(self, done: int, total: int | None) -> None:
        """Does nothing, since the command counts its files itself."""

    async def step(
        self,
        name: str,
        query: Callable[Concatenate[Session, Parameters], Step],
        *args: Parameters.args,
        **kwargs: Parameters.kwargs,
    ) -> Step:
        self.steps[name] = await self._store.write(query, *args, **kwargs)
        return self.steps[name]


def add_project(session: Session, owner_id: str, name: str) -> Step:
    project = Project(name=name)
    projects.add(session, project, owner_id)
    return {"project_id": project.id}


def add_document(
    session: Session,
    file: SentFile,
    document: Document,
    contents: documents.Contents,
    images: list[str],
) -> Step:
    """Stores the document in its folders. `images` are the paths of the uploads it shows."""
    documents.require_project(session, document.project_id)
    warnings = []
    if document.project_id:
        warnings = placing.place(session, document, file.folder_names, file.name)
    documents.create(session, document, contents, None)
    document_files.name_file(session, document, file.name, file.encoding)
    for src, data in file.images.items():
        document_files.add_image(session, document.id, src, contents.images[src], data)
    queries.forget_failure(session, document.owner_id, document.project_id, file.path)
    return {
        "file": file.path,
        "document_id": document.id,
        "images": images,
        "warnings": [asdict(warning) for warning in warnings],
    }


def add_kept_file(session: Session, path: str, file: KeptFile, data: bytes) -> Step:
    """Stores the file as it is, in the folders of its path."""
    file_queries.add(session, file, folder_names(path.rpartition("/")[0]), data)
    return {"file": path, "file_id": file.id}


def add_failure(
    session: Session, owner_id: str, project_id: str | None, path: str, error: RecordedError
) -> Step:
    documents.require_project(session, project_id)
    failure = FailedImport(
        owner_id=owner_id,
        project_id=project_id,
        name=path[-LONGEST_NAME:],
        code=error["code"],
        detail=error["detail"],
        cause=error["cause"],
    )
    queries.add_failure(session, failure)
    return {"file": path, "failure": failure.model_dump(mode="json"), "error": error}


def warn(_: Session, warning: Notice) -> Step:
    """Keeps a notice about the files as a whole."""
    return {"warning": asdict(warning)}


def end_zip(session: Session, owner_id: str, project_id: str | None, name: str) -> Step:
    queries.forget_failure(session, owner_id, project_id, name)
    return {}
