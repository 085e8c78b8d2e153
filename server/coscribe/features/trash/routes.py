"""Putting a document in the trash, taking it out, and erasing it."""

from typing import Annotated

from typing_extensions import TypedDict

from coscribe.features.trash.service import Trash, TrashedDocument, TrashedFile
from coscribe.http.authentication import CurrentActor
from coscribe.http.connections import provided
from coscribe.http.routing import Feature, api_router

TrashService = Annotated[Trash, provided(Trash)]

router = api_router("trash")


class TrashList(TypedDict):
    documents: list[TrashedDocument]


class TrashedFileList(TypedDict):
    files: list[TrashedFile]


@router.delete("/documents/{id}", status_code=204, summary="Put a document in the trash")
async def put_in_trash(id: str, actor: CurrentActor, trash: TrashService) -> None:
    await trash.put(actor, id)


@router.get("/trash", summary="List your trash")
async def list_trash(actor: CurrentActor, trash: TrashService) -> TrashList:
    return {"documents": await trash.list_for(actor)}


@router.get("/trash/files", summary="List the files in your trash")
async def list_trashed_files(actor: CurrentActor, trash: TrashService) -> TrashedFileList:
    return {"files": await trash.files_for(actor)}


@router.post("/trash/{id}/restore", status_code=204, summary="Take an item out of the trash")
async def take_back(id: str, actor: CurrentActor, trash: TrashService) -> None:
    await trash.take_back(actor, id)


@router.delete("/trash/{id}", status_code=204, summary="Delete a document or a file for good")
async def erase_document(id: str, actor: CurrentActor, trash: TrashService) -> None:
    await trash.empty(actor, only=id)


@router.delete("/trash", status_code=204, summary="Empty your trash")
async def empty_trash(actor: CurrentActor, trash: TrashService) -> None:
    await trash.empty(actor, only=None)


FEATURE = Feature(router.routes, services=[Trash])
