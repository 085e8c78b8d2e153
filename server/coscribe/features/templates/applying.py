"""Reading and changing the template, the settings and the fields of a stored document."""

import asyncio
from typing import NamedTuple

from coscribe.access.accounts import Actor
from coscribe.access.permissions import Role
from coscribe.documents.drafts import changing_template
from coscribe.documents.edit_views import EditView
from coscribe.documents.edits import EditRequest, Edits
from coscribe.features.images.service import Assets, asset_of, src_of
from coscribe.features.templates.requests import ExpectedValues, TemplateRequest
from coscribe.features.templates.service import Templates
from coscribe.features.templates.views import AppliedTemplateView, TemplateView, applied_view
from coscribe.storage.tables import Asset
from coscribe_document.editing.merge import EditConflict
from coscribe_document.editing.page import Page
from coscribe_document.tree import Node
from coscribe_exporters.applied_template import applied_template
from coscribe_exporters.image_kinds import embedded
from coscribe_exporters.template import build_template
from coscribe_exporters.template_changes import TemplateChange


class Resolved(NamedTuple):
    change: TemplateChange
    logo: Asset | None
    """A saved template's logo. The document must be given a copy of it."""


async def resolve(templates: Templates, actor: Actor, asked: TemplateRequest) -> Resolved:
    """Turns a request into a change, with the template that it names and the actor's letterhead."""
    template = await templates.find(actor, asked.template) if asked.template else None
    logo = None
    if template and template.logo.image:
        src = template.logo.image
        logo = asset_of(embedded(src), src.removeprefix("data:image/").partition(";")[0])
        template = build_template(template.stated, {"logo.image": src_of(logo)})
    address = actor.address.splitlines()
    is_named = any(actor.name.casefold() in line.casefold() for line in address)
    sender = "\n".join(address if is_named else [actor.name, *address])
    letterhead = {"sender": sender, "signature": actor.name}
    return Resolved(
        TemplateChange(template, asked.reset, asked.parameters, asked.fields, letterhead), logo
    )


def _require_values(tree: Node, expected: ExpectedValues) -> None:
    applied = applied_view(tree)
    fields = {field["key"]: field["value"] for field in applied["fields"]}
    for present, wanted in (
        (fields, expected.fields),
        (applied["parameters"], expected.parameters),
    ):
        for key, text in wanted.items():
            if present.get(key, "") != text:
                raise EditConflict(
                    "property_changed",
                    '"{name:.60}" has changed since, so nothing was done.',
                    name=key,
                )


class AppliedTemplates:
    def __init__(self, templates: Templates, edits: Edits, assets: Assets) -> None:
        self._templates = templates
        self._edits = edits
        self._assets = assets

    async def get(self, actor: Actor, document_id: str) -> AppliedTemplateView:
        return await asyncio.to_thread(applied_view, await self._edits.tree(actor, document_id))

    async def prepare(self, request: EditRequest, asked: TemplateRequest) -> TemplateChange:
        """Returns the change that is asked for, without making it, so that a draft may change the
        text too. The template's logo is stored with the document at once.
        """
        change, logo = await resolve(self._templates, request.actor, asked)
        if logo:
            needed = Role.COMMENTER if request.propose else Role.EDITOR
            await self._assets.keep(request.actor, request.document_id, logo, needed)
        return change

    async def change(
        self, request: EditRequest, asked: TemplateRequest, expected: ExpectedValues | None = None
    ) -> EditView:
        """Changes the document's template, settings or fields, as one edit.

        Raises EditConflict if a value is not as `expected`, so that the caller can merge.
        """
        restyle = changing_template(await self.prepare(request, asked))

        def draft(page: Page) -> Node:
            if expected:
                _require_values(page.tree, expected)
            return restyle(page)

        return await self._edits.make(request, draft)

    async def save_as_template(
        self, actor: Actor, document_id: str, name: str, shared: bool, replace: bool
    ) -> TemplateView:
        tree = await self._edits.tree(actor, document_id)
        template = (await asyncio.to_thread(applied_template, tree, None, {})).template
        logo = None
        src = template.logo.image
        if src.startswith("data:"):
            logo = embedded(src)
        elif src:
            logo = (await self._assets.get(actor, document_id, src)).data
        return await self._templates.add(actor, template, logo, name, shared, replace)
