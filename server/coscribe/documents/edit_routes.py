"""Making an edit, and deciding what becomes of it."""

from typing import Annotated

from typing_extensions import TypedDict

from coscribe.documents import drafts
from coscribe.documents.change_list import ChangeList
from coscribe.documents.edit_views import ChangePreview, EditView
from coscribe.documents.edits import SOURCE, EditRequest, Edits
from coscribe.documents.requests import FromTab
from coscribe.http.authentication import CurrentActor
from coscribe.http.bodies import body_limit
from coscribe.http.connections import provided
from coscribe.http.routing import Feature, api_router

EditService = Annotated[Edits, provided(Edits)]

router = api_router("edits")


class NewEdit(ChangeList, FromTab, extra="forbid"):
    # Other keys are refused, since a mistyped `propose` must not apply the edit.
    propose: bool = False


class NewSource(FromTab, extra="forbid"):
    before: str
    after: str


class ChosenChanges(FromTab, extra="forbid"):
    only: list[int] | None = None


class MarkdownSource(TypedDict):
    markdown: str


class Previews(TypedDict):
    changes: list[ChangePreview]


@router.post("/documents/{id}/edits", status_code=201, summary="Apply or propose an edit")
@body_limit()
async def make_edit(id: str, body: NewEdit, actor: CurrentActor, edits: EditService) -> EditView:
    request = EditRequest(actor, id, propose=body.propose, tab=body.tab)
    return await edits.make(request, drafts.replacing(body.text_changes()))


@router.get("/documents/{id}/source", summary="Get a document's Markdown")
async def get_source(id: str, actor: CurrentActor, edits: EditService) -> MarkdownSource:
    page = await edits.page(actor, id)
    return {"markdown": page.text}


@router.post(
    "/documents/{id}/source", status_code=201, summary="Apply what differs between two texts"
)
@body_limit()
async def change_source(
    id: str, body: NewSource, actor: CurrentActor, edits: EditService
) -> EditView:
    request = EditRequest(actor, id, SOURCE, tab=body.tab)
    return await edits.retype(request, body.before, body.after)


@router.get("/edits/{id}", summary="Get an edit")
async def get_edit(id: str, actor: CurrentActor, edits: EditService) -> EditView:
    return await edits.get(actor, id)


@router.get("/edits/{id}/preview", summary="Place a proposal's changes")
async def preview_edit(id: str, actor: CurrentActor, edits: EditService) -> Previews:
    return {"changes": await edits.preview(actor, id)}


@router.post("/edits/{id}/accept", summary="Apply a proposed or undone edit")
@body_limit()
async def accept_edit(
    id: str, body: ChosenChanges, actor: CurrentActor, edits: EditService
) -> EditView:
    return await edits.accept(actor, id, body.tab, body.only)


@router.post("/edits/{id}/reject", summary="Reject a proposed edit")
@body_limit()
async def reject_edit(
    id: str, body: ChosenChanges, actor: CurrentActor, edits: EditService
) -> EditView:
    return await edits.reject(actor, id, body.only)


@router.post("/edits/{id}/publish", summary="Show a held edit to everyone")
async def publish_edit(id: str, actor: CurrentActor, edits: EditService) -> EditView:
    return await edits.publish(actor, id)


@router.post("/edits/{id}/undo", summary="Undo an edit")
async def undo_edit(id: str, actor: CurrentActor, edits: EditService) -> EditView:
    return await edits.undo(actor, id)


FEATURE = Feature(router.routes)
