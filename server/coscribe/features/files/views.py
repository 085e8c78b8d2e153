"""What the API shows of a file, and of a page of a list of files."""

from datetime import datetime

from typing_extensions import TypedDict

from coscribe.access.accounts import Actor
from coscribe.api_types import RoleName
from coscribe.documents.service import ProjectName
from coscribe.features.files.media_types import Preview, preview_of
from coscribe.storage.files.records import Listed, Position

CURSOR_PATTERN = r"^[0-9a-f]+-([0-9a-f]{2})*$"


class FileView(TypedDict):
    """`media_type` comes from its bytes. `uploader` is null for a guest, and outside a project."""

    id: str
    name: str
    size: int
    media_type: str
    preview: Preview | None
    project: ProjectName | None
    folder_id: str | None
    uploader: str | None
    role: RoleName
    created_at: datetime


class FilePage(TypedDict):
    """`next` is the `cursor` of the following page, or null on the last."""

    files: list[FileView]
    next: str | None


def file_view(actor: Actor, listed: Listed) -> FileView:
    file = listed.file
    project = listed.project
    return FileView(
        id=file.id,
        name=file.name,
        size=file.size,
        media_type=file.media_type,
        preview=preview_of(file.media_type),
        project={"id": project.id, "name": project.name} if project else None,
        folder_id=file.folder_id,
        uploader=listed.uploader if project and not actor.links else None,
        role=listed.role,
        created_at=file.created_at,
    )


def cursor_after(listed: Listed) -> str:
    return f"{listed.file.id}-{listed.file.sort_key.encode().hex()}"


def position_of(cursor: str) -> Position:
    """Reads a cursor that fits `CURSOR_PATTERN`."""
    file_id, _, sort_key = cursor.partition("-")
    return Position(bytes.fromhex(sort_key).decode(errors="replace"), file_id)
