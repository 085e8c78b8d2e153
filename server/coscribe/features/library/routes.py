"""Making, listing, moving and pinning documents."""

from typing import Annotated, Literal

from fastapi import Response
from pydantic import BaseModel, Field
from typing_extensions import TypedDict

from coscribe.documents.service import Documents, DocumentView, MadeDocument, Place
from coscribe.errors import NotFound
from coscribe.features.library.creating import LONGEST_TITLE, NewDocuments
from coscribe.features.projects.service import Projects
from coscribe.features.templates.requests import TemplateRequest
from coscribe.http.authentication import CurrentActor, CurrentReader
from coscribe.http.bodies import body_limit
from coscribe.http.connections import provided
from coscribe.http.routing import Feature, api_router

DocumentService = Annotated[Documents, provided(Documents)]
NewDocumentService = Annotated[NewDocuments, provided(NewDocuments)]

router = api_router("library")


class NewDocument(BaseModel, extra="forbid"):
    markdown: str | None = None
    title: str | None = Field(default=None, max_length=LONGEST_TITLE)
    project_id: str | None = None
    folder_id: str | None = None
    template: str | None = Field(default=None, max_length=200)


class Move(BaseModel, extra="forbid"):
    project_id: str | None
    folder_id: str | None = None


class Welcome(BaseModel):
    language: Literal["en", "fr"] = "en"


class DocumentList(TypedDict):
    documents: list[DocumentView]


class WelcomeDocument(TypedDict):
    id: str | None


@router.get("/documents", summary="List your documents")
async def list_documents(actor: CurrentReader, documents: DocumentService) -> DocumentList:
    return {"documents": await documents.list_for(actor)}


@router.post("/documents", status_code=201, summary="Make a document")
@body_limit()
async def create_document(
    body: NewDocument, actor: CurrentActor, new_documents: NewDocumentService
) -> MadeDocument:
    return await new_documents.create(
        actor,
        body.markdown or "",
        body.title or "",
        template=TemplateRequest(template=body.template) if body.template else None,
        place=Place(body.project_id, body.folder_id),
    )


@router.post("/welcome", summary="Make a newcomer's first document")
async def welcome(
    body: Welcome, actor: CurrentActor, new_documents: NewDocumentService
) -> WelcomeDocument:
    return {"id": await new_documents.welcome(actor, body.language)}


@router.get("/documents/{id}", summary="Get a document's title, project and role")
async def get_document(id: str, actor: CurrentReader, documents: DocumentService) -> DocumentView:
    return await documents.get(actor, id)


@router.patch(
    "/documents/{id}",
    response_model=DocumentView,
    responses={204: {"description": "It has moved out of the caller's reach."}},
    summary="Move a document",
)
async def move_document(
    id: str,
    body: Move,
    actor: CurrentActor,
    documents: DocumentService,
    projects: Annotated[Projects, provided(Projects)],
) -> DocumentView | Response:
    await projects.move(actor, id, Place(body.project_id, body.folder_id))
    try:
        return await documents.get(actor, id)
    except NotFound:  # It was theirs to read only through the project.
        return Response(status_code=204)


@router.post("/documents/{id}/duplicate", status_code=201, summary="Copy a document")
async def duplicate_document(
    id: str, actor: CurrentActor, new_documents: NewDocumentService
) -> MadeDocument:
    return await new_documents.duplicate(actor, id)


@router.put("/documents/{id}/pin", status_code=204, summary="Pin a document")
async def pin_document(id: str, actor: CurrentActor, documents: DocumentService) -> None:
    await documents.pin(actor, id, pinned=True)


@router.delete("/documents/{id}/pin", status_code=204, summary="Unpin a document")
async def unpin_document(id: str, actor: CurrentActor, documents: DocumentService) -> None:
    await documents.pin(actor, id, pinned=False)


FEATURE = Feature(router.routes)
