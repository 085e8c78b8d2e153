"""Making, listing, naming, moving and pinning documents."""

from typing import Annotated, Self

from fastapi import Query, Response
from pydantic import BaseModel, Field, model_validator
from typing_extensions import TypedDict

from coscribe.documents.descriptions import Descriptions
from coscribe.documents.service import Documents, DocumentView, MadeDocument, Place
from coscribe.errors import NotFound
from coscribe.features.library.creating import LONGEST_TITLE, NewDocuments
from coscribe.features.library.listing import DocumentList, FilterChoices, Library
from coscribe.features.library.naming import Language, Naming
from coscribe.features.library.pages import Listing, Order
from coscribe.features.projects.service import Projects
from coscribe.features.templates.requests import TemplateRequest
from coscribe.http.authentication import CurrentActor, CurrentReader
from coscribe.http.bodies import body_limit
from coscribe.http.connections import provided
from coscribe.http.filter_query import ChosenFilters
from coscribe.http.routing import Feature, api_router

DocumentService = Annotated[Documents, provided(Documents)]
NewDocumentService = Annotated[NewDocuments, provided(NewDocuments)]
LibraryService = Annotated[Library, provided(Library)]

LONGEST_PAGE = 500

router = api_router("library")


class NewDocument(BaseModel, extra="forbid"):
    markdown: str | None = None
    title: str | None = Field(default=None, max_length=LONGEST_TITLE)
    project_id: str | None = None
    folder_id: str | None = None
    template: str | None = Field(default=None, max_length=200)


class DocumentChange(BaseModel, extra="forbid"):
    """`title` renames the document, and `project_id` moves it. Either may be null."""

    title: str | None = None
    project_id: str | None = None
    folder_id: str | None = None

    @property
    def place(self) -> Place | None:
        """Returns where the document is to go, or None if it stays."""
        moves = "project_id" in self.model_fields_set
        return Place(self.project_id, self.folder_id) if moves else None

    @model_validator(mode="after")
    def _says_what_to_do(self) -> Self:
        if self.place is None and self.model_fields_set != {"title"}:
            raise ValueError("Give title, or project_id with or without folder_id")
        return self


class InLanguage(BaseModel):
    language: Language = "en"


class WelcomeDocument(TypedDict):
    id: str | None


@router.get("/documents", summary="List your documents")
async def list_documents(
    *,
    actor: CurrentReader,
    library: LibraryService,
    filters: ChosenFilters,
    limit: Annotated[int | None, Query(ge=1, le=LONGEST_PAGE)] = None,
    cursor: Annotated[str | None, Query(description="The `next` of the page before.")] = None,
    order: Order = "changed",
    reverse: bool = False,
    pinned_first: bool = False,
    project_id: str | None = None,
    folder_id: Annotated[str | None, Query(description="`top` is outside any folder.")] = None,
    deep: Annotated[bool, Query(description="With what the folder's folders hold.")] = False,
    title: Annotated[str, Query(max_length=200, description="Starts of its words.")] = "",
    id: Annotated[list[str] | None, Query(max_length=LONGEST_PAGE)] = None,
) -> DocumentList:
    listing = Listing(
        project_id=project_id,
        folder_id=folder_id,
        deep=deep,
        ids=None if id is None else tuple(id),
        title=title,
        filters=filters,
        order=order,
        reverse=reverse,
        pinned_first=pinned_first,
    )
    return await library.page(actor, listing, cursor, limit)


@router.get("/document-filters", summary="List what your documents can be filtered by")
async def list_filter_choices(
    actor: CurrentReader, library: LibraryService, project_id: str | None = None
) -> FilterChoices:
    return await library.filter_choices(actor, project_id)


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
    body: InLanguage, actor: CurrentActor, new_documents: NewDocumentService
) -> WelcomeDocument:
    return {"id": await new_documents.welcome(actor, body.language)}


@router.get("/documents/{id}", summary="Get a document's title, project and role")
async def get_document(id: str, actor: CurrentReader, documents: DocumentService) -> DocumentView:
    return await documents.get(actor, id)


@router.patch(
    "/documents/{id}",
    response_model=DocumentView,
    responses={204: {"description": "It has moved out of the caller's reach."}},
    summary="Rename or move a document",
)
async def change_document(
    id: str,
    body: DocumentChange,
    actor: CurrentActor,
    documents: DocumentService,
    projects: Annotated[Projects, provided(Projects)],
    naming: Annotated[Naming, provided(Naming)],
) -> DocumentView | Response:
    if "title" in body.model_fields_set:
        await naming.rename(actor, id, body.title, body.place)
    else:
        await projects.move(actor, id, Place(body.project_id, body.folder_id))
    try:
        return await documents.get(actor, id)
    except NotFound:  # It was theirs to read only through the project.
        return Response(status_code=204)


@router.post("/documents/{id}/duplicate", status_code=201, summary="Copy a document")
async def duplicate_document(
    id: str, body: InLanguage, actor: CurrentActor, new_documents: NewDocumentService
) -> MadeDocument:
    return await new_documents.duplicate(actor, id, body.language)


@router.post("/documents/{id}/visit", status_code=204, summary="Note that you opened a document")
async def record_visit(id: str, actor: CurrentActor, library: LibraryService) -> None:
    await library.record_visit(actor, id)


@router.put("/documents/{id}/pin", status_code=204, summary="Pin a document")
async def pin_document(id: str, actor: CurrentActor, documents: DocumentService) -> None:
    await documents.pin(actor, id, pinned=True)


@router.delete("/documents/{id}/pin", status_code=204, summary="Unpin a document")
async def unpin_document(id: str, actor: CurrentActor, documents: DocumentService) -> None:
    await documents.pin(actor, id, pinned=False)


FEATURE = Feature(router.routes, services=[Descriptions])
