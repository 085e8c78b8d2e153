"""Saved templates, and the one that applies to a document, which the routes call its look."""

import asyncio
from typing import Annotated

from fastapi import Response
from pydantic import BaseModel, Field
from typing_extensions import TypedDict

from coscribe.documents.edit_views import EditView
from coscribe.documents.edits import EditRequest
from coscribe.documents.requests import FromTab
from coscribe.documents.stored import safe_stem
from coscribe.errors import WrongCall
from coscribe.features.templates.applying import AppliedTemplates
from coscribe.features.templates.requests import ExpectedValues, TemplateRequest
from coscribe.features.templates.service import Templates
from coscribe.features.templates.views import AppliedTemplateView, TemplateView, view_of_text
from coscribe.http.authentication import CurrentActor, CurrentReader
from coscribe.http.bodies import body_limit
from coscribe.http.connections import provided
from coscribe.http.replies import attachment, media
from coscribe.http.routing import Feature, api_router
from coscribe_exporters.descriptors import Descriptor, descriptors
from coscribe_exporters.fonts import STAND_INS

TemplateService = Annotated[Templates, provided(Templates)]
AppliedService = Annotated[AppliedTemplates, provided(AppliedTemplates)]
_FRONT_MATTER_BYTES = 1_000_000
_TOML = "application/toml"

router = api_router("templates")


class TemplateEdit(TemplateRequest, FromTab):
    propose: bool = False
    expected: ExpectedValues | None = None


class FrontMatter(BaseModel):
    front_matter: str = ""
    sample: str = ""
    language: str = ""


class SavedTemplateChange(BaseModel, extra="forbid"):
    name: str | None = None
    shared: bool | None = None


class NewTemplate(BaseModel, extra="forbid"):
    name: str | None = None
    document_id: str | None = Field(default=None, max_length=100)
    toml: str | None = None
    shared: bool = False
    replace: bool = False


class TemplateCatalogue(TypedDict):
    templates: list[TemplateView]
    parameters: list[Descriptor]
    fonts: list[str]


@router.post("/look", summary="Get the template that any front matter gives")
@body_limit(_FRONT_MATTER_BYTES)
async def read_front_matter(body: FrontMatter, _: CurrentReader) -> AppliedTemplateView:
    return await asyncio.to_thread(view_of_text, body.front_matter, body.sample, body.language)


@router.get("/documents/{id}/look", summary="Get a document's template, settings and fields")
async def get_applied(
    id: str, actor: CurrentReader, applied: AppliedService
) -> AppliedTemplateView:
    return await applied.get(actor, id)


@router.post(
    "/documents/{id}/look",
    status_code=201,
    summary="Change a document's template, settings or fields",
)
@body_limit(_FRONT_MATTER_BYTES)
async def change_applied(
    id: str, body: TemplateEdit, actor: CurrentActor, applied: AppliedService
) -> EditView:
    request = EditRequest(actor, id, propose=body.propose, tab=body.tab)
    return await applied.change(request, body, body.expected)


@router.get("/templates", summary="List the templates")
async def list_templates(actor: CurrentActor, templates: TemplateService) -> TemplateCatalogue:
    return TemplateCatalogue(
        templates=await templates.list_for(actor),
        parameters=descriptors(),
        fonts=sorted(name.title() for name in STAND_INS),
    )


@router.post("/templates", status_code=201, summary="Save a template")
@body_limit()
async def add_template(
    body: NewTemplate, actor: CurrentActor, templates: TemplateService, applied: AppliedService
) -> TemplateView:
    options = (body.name or "", body.shared, body.replace)
    if body.toml is not None and body.document_id is None:
        return await templates.add_file(actor, body.toml, *options)
    if body.toml is None and body.document_id is not None:
        return await applied.save_as_template(actor, body.document_id, *options)
    raise WrongCall.untranslated("Give either document_id or toml.")


@router.get(
    "/templates/{id}",
    response_class=Response,
    responses=media(_TOML),
    summary="Download a template",
)
async def get_template(id: str, actor: CurrentActor, templates: TemplateService) -> Response:
    template = await templates.file(actor, id)
    return attachment(f"{safe_stem(template.name)}.toml", _TOML, template.toml().encode(), [])


@router.patch("/templates/{id}", summary="Rename or share a template")
async def change_template(
    id: str, body: SavedTemplateChange, actor: CurrentActor, templates: TemplateService
) -> TemplateView:
    return await templates.change(actor, id, body.name, body.shared)


@router.delete("/templates/{id}", status_code=204, summary="Delete a template")
async def remove_template(id: str, actor: CurrentActor, templates: TemplateService) -> None:
    await templates.remove(actor, id)


FEATURE = Feature(router.routes)
