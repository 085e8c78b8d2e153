"""Keeping a file in a project, and listing, changing, downloading and trashing files."""

from functools import partial
from typing import Annotated

from fastapi import Query, Request, Response, UploadFile
from pydantic import BaseModel

from coscribe.features.files import media_types
from coscribe.features.files.names import LONGEST
from coscribe.features.files.service import Files
from coscribe.features.files.serving import Download
from coscribe.features.files.views import CURSOR_PATTERN, FilePage, FileView
from coscribe.http.authentication import CurrentActor, CurrentReader, actor_or_guest
from coscribe.http.bodies import body_limit
from coscribe.http.connections import provided
from coscribe.http.filter_query import ChosenFilters
from coscribe.http.replies import media
from coscribe.http.routing import Feature, api_router
from coscribe.storage.files.records import Wanted

FileService = Annotated[Files, provided(Files)]
Words = Annotated[str, Query(max_length=LONGEST, description="Words that the name holds.")]
Cursor = Annotated[str | None, Query(pattern=CURSOR_PATTERN, description="A page's `next`.")]
Limit = Annotated[int, Query(ge=1, le=500)]
Subfolders = Annotated[str, Query(description="A path under the folder, made if need be.")]
_PAGE_SIZE = 100

router = api_router("files")


class FileChange(BaseModel, extra="forbid"):
    """What is not given stays as it is, except that a new `project_id` also sets the folder."""

    name: str = ""
    project_id: str | None = None
    folder_id: str | None = None


@router.post("/projects/{id}/files", status_code=201, summary="Keep a file in a project")
@body_limit()
async def add_file(
    id: str,
    file: UploadFile,
    actor: CurrentActor,
    files: FileService,
    folder_id: str | None = None,
    subfolders: Subfolders = "",
) -> FileView:
    return await files.add(actor, id, file.filename or "", await file.read(), folder_id, subfolders)


@router.get("/projects/{id}/files", summary="List a project's files")
async def list_project_files(
    id: str,
    actor: CurrentReader,
    files: FileService,
    filters: ChosenFilters,
    folder_id: Annotated[str | None, Query(description="Only those of this folder.")] = None,
    top: Annotated[bool, Query(description="Only those that are in no folder.")] = False,
    deep: Annotated[bool, Query(description="Those of the folders below too.")] = False,
    q: Words = "",
    cursor: Cursor = None,
    limit: Limit = _PAGE_SIZE,
) -> FilePage:
    wanted = Wanted(id, folder_id, deep or not (folder_id or top), q, filters)
    return await files.page(actor, wanted, cursor, limit)


@router.get("/files", summary="List your files that are in no project")
async def list_own_files(
    actor: CurrentActor,
    files: FileService,
    filters: ChosenFilters,
    deep: Annotated[bool, Query(description="Those of all your projects too.")] = False,
    q: Words = "",
    cursor: Cursor = None,
    limit: Limit = _PAGE_SIZE,
) -> FilePage:
    return await files.page(actor, Wanted(None, None, deep, q, filters), cursor, limit)


@router.get("/files/{id}", summary="Get a file's name, size and place")
async def get_file(id: str, actor: CurrentReader, files: FileService) -> FileView:
    return await files.get(actor, id)


@router.get(
    "/files/{id}/content",
    response_class=Response,
    responses=media(media_types.ANY, media_types.PDF, "image/*"),
    summary="Download a file",
)
async def download_file(
    request: Request, id: str, actor: CurrentReader, files: FileService
) -> Response:
    return Download(await files.content(actor, id, partial(actor_or_guest, request)))


@router.get(
    "/files/{id}/picture",
    response_class=Response,
    responses=media("image/*"),
    summary="Get an image file in a format that browsers draw",
)
async def get_file_picture(
    request: Request, id: str, actor: CurrentReader, files: FileService
) -> Response:
    return Download(await files.picture(actor, id, partial(actor_or_guest, request)))


@router.patch("/files/{id}", summary="Rename or move a file")
async def change_file(
    id: str, body: FileChange, actor: CurrentActor, files: FileService
) -> FileView:
    return await files.change(actor, id, body.model_dump(exclude_unset=True))


@router.delete("/files/{id}", status_code=204, summary="Put a file in the trash")
async def trash_file(id: str, actor: CurrentActor, files: FileService) -> None:
    await files.put_in_trash(actor, id)


FEATURE = Feature(router.routes)
