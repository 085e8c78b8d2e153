"""What the API shows of imported files."""

from datetime import datetime
from typing import Annotated

from typing_extensions import TypedDict

from coscribe.api_types import one_of
from coscribe.documents.service import MadeDocument
from coscribe_document.causes import Cause
from coscribe_document.errors import Notice


class ImportedDocument(MadeDocument):
    """`file` is the path of the file that it came from."""

    file: str


class FailedImportView(TypedDict):
    id: str
    project_id: str | None
    name: str
    code: str
    detail: str
    cause: Cause | None
    created_at: datetime


class ImportReport(ImportedDocument):
    """The first document, and beside it all of them. Its warnings end with those of the whole."""

    documents: list[ImportedDocument]
    failures: list[FailedImportView]


class ImportOutcome(TypedDict):
    """What an import has done so far. `warnings` are about the files as a whole."""

    documents: list[ImportedDocument]
    failures: list[FailedImportView]
    warnings: list[Notice]


class OriginalView(TypedDict):
    """`needs` is the role that may download the file."""

    name: str
    warnings: list[Notice]
    needs: Annotated[str, one_of("editor", "owner")]
