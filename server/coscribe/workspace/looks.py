"""Reading and changing the look of a stored document."""

import asyncio
from typing import Any, NamedTuple

from coscribe.access.accounts import Actor
from coscribe.access.permissions import Role
from coscribe.storage.tables import Asset
from coscribe.workspace.assets import Assets, asset_of, src_of
from coscribe.workspace.drafts import restyling
from coscribe.workspace.edits import Edits, EditView, Request
from coscribe.workspace.look_requests import ExpectedLook, LookRequest
from coscribe.workspace.look_views import look_view
from coscribe.workspace.templates import Templates
from coscribe_document.editing.merge import EditConflict
from coscribe_document.editing.page import Page
from coscribe_document.tree import Node
from coscribe_exporters.image_kinds import embedded
from coscribe_exporters.look import look_of
from coscribe_exporters.look_changes import LookChange
from coscribe_exporters.template import build_template


class Resolved(NamedTuple):
    change: LookChange
    logo: Asset | None
    """A saved template's, which the document must be given a copy of."""


async def resolve(templates: Templates, actor: Actor, asked: LookRequest) -> Resolved:
    template, logo = await templates.find(actor, asked.template) if asked.template else None, None
    if template and template.logo.image:
        src = template.logo.image
        logo = asset_of(embedded(src), src.removeprefix("data:image/").partition(";")[0])
        template = build_template(template.stated, {"logo.image": src_of(logo)})
    address = actor.address.splitlines()
    is_named = any(actor.name.casefold() in line.casefold() for line in address)
    sender = "\n".join(address if is_named else [actor.name, *address])
    letterhead = {"sender": sender, "signature": actor.name}
    return Resolved(
        LookChange(template, asked.reset, asked.parameters, asked.fields, letterhead), logo
    )


def _require_look(tree: Node, expected: ExpectedLook) -> None:
    look = look_view(tree)
    fields = {field["key"]: field["value"] for field in look["fields"]}
    for present, wanted in ((fields, expected.fields), (look["parameters"], expected.parameters)):
        for key, text in wanted.items():
            if present.get(key, "") != text:
                raise EditConflict(f'"{key:.60}" has changed since, so nothing was done.')


class Looks:
    def __init__(self, templates: Templates, edits: Edits, assets: Assets) -> None:
        self._templates = templates
        self._edits = edits
        self._assets = assets

    async def get(self, actor: Actor, document_id: str) -> dict[str, Any]:
        return await asyncio.to_thread(look_view, await self._edits.tree(actor, document_id))

    async def prepare(self, request: Request, asked: LookRequest) -> LookChange:
        """For a draft that may change the text too."""
        change, logo = await resolve(self._templates, request.actor, asked)
        if logo:
            needed = Role.COMMENTER if request.propose else Role.EDITOR
            await self._assets.keep(request.actor, request.document_id, logo, needed)
        return change

    async def change(
        self, request: Request, asked: LookRequest, expected: ExpectedLook | None = None
    ) -> EditView:
        """Raises EditConflict if the look is not as `expected`, so that the caller can merge."""
        restyle = restyling([await self.prepare(request, asked)])

        def draft(page: Page) -> Node:
            if expected:
                _require_look(page.tree, expected)
            return restyle(page)

        return await self._edits.make(request, draft)

    async def save_as_template(
        self, actor: Actor, document_id: str, name: str, shared: bool, replace: bool
    ) -> dict[str, Any]:
        tree = await self._edits.tree(actor, document_id)
        template, logo = (await asyncio.to_thread(look_of, tree, None, {})).template, None
        if (src := template.logo.image).startswith("data:"):
            logo = embedded(src)
        elif src:
            logo = (await self._assets.get(actor, document_id, src)).data
        return await self._templates.add(actor, template, logo, name, shared, replace)
