"""The templates that someone may use: the shipped ones, their own, and those that others share."""

import asyncio
from base64 import b64encode
from typing import NamedTuple

from coscribe.access.accounts import Actor
from coscribe.documents.names import checked_name
from coscribe.errors import Conflict, Forbidden, NotFound
from coscribe.features.images import cleaning
from coscribe.features.templates import queries
from coscribe.features.templates.views import TemplateView
from coscribe.jobs.workers import in_worker
from coscribe.storage.store import Store
from coscribe.storage.tables import SavedTemplate
from coscribe_exporters.errors import BadTemplate
from coscribe_exporters.image_kinds import embedded
from coscribe_exporters.template import (
    Template,
    build_template,
    load_template,
    parse_template,
    template_names,
)

MOST_PER_PERSON = 100


class TemplateExists(Conflict):
    code = "template_exists"


class Entry(NamedTuple):
    id: str
    template: Template
    saved: SavedTemplate | None = None
    owner: str | None = None


class Templates:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def list_for(self, actor: Actor) -> list[TemplateView]:
        return [_view(entry, actor) for entry in await self._entries(actor)]

    async def saved_names(self, actor: Actor) -> list[str]:
        return await self._store.read(queries.names, actor.id)

    async def find(self, actor: Actor | None, wanted: str) -> Template:
        """Returns the template with that id, or else that name.

        A command, which holds the store itself, passes no actor and finds them all.
        """
        entries = await self._entries(actor)
        named = (entry for entry in entries if entry.template.name.casefold() == wanted.casefold())
        if match := next((entry for entry in entries if entry.id == wanted), next(named, None)):
            return match.template
        known = ", ".join(dict.fromkeys(entry.template.name for entry in entries))
        raise BadTemplate(
            "no_template_called",
            "There is no template called {name!r:.60}: choose among {known}.",
            name=wanted,
            known=known,
        )

    async def file(self, actor: Actor, template_id: str) -> Template:
        return (await self._entry(actor, template_id)).template

    async def add_file(
        self, actor: Actor, toml: str, name: str, shared: bool, replace: bool
    ) -> TemplateView:
        template = await in_worker(parse_template, toml)
        src = template.logo.image
        if src and not src.startswith("data:"):
            raise BadTemplate(
                "logo_is_another_file",
                "The logo {src!r:.60} is another file, which does not come with the template: "
                "remove that line, then add the logo in the settings.",
                src=src,
            )
        logo = embedded(src) if src else None
        own = "custom" if template.name in template_names() else template.name
        return await self.add(actor, template, logo, name or own, shared, replace)

    async def add(
        self,
        actor: Actor,
        template: Template,
        logo: bytes | None,
        name: str,
        shared: bool,
        replace: bool,
    ) -> TemplateView:
        """Saves a template of the actor's. It holds its logo, so that it depends on no document."""
        mine = [entry for entry in await self._entries(actor) if _is_mine(entry, actor)]
        if len(mine) >= MOST_PER_PERSON and checked_name(name) not in (
            entry.template.name for entry in mine
        ):
            raise Conflict(
                "too_many_templates",
                "You have {most} templates, the limit. Delete one first.",
                most=MOST_PER_PERSON,
            )
        parameters = template.departures()
        if logo is not None:
            data, suffix = await in_worker(cleaning.clean, logo, cleaning.LOGO_SIDE)
            parameters["logo.image"] = f"data:image/{suffix};base64,{b64encode(data).decode()}"
        saved = SavedTemplate(owner_id=actor.id, name=name, parameters=parameters, shared=shared)
        return await self._save(actor, saved, replace)

    async def change(
        self, actor: Actor, template_id: str, name: str | None, shared: bool | None
    ) -> TemplateView:
        saved = await self._own(actor, template_id)
        saved.name = saved.name if name is None else name
        saved.shared = saved.shared if shared is None else shared
        return await self._save(actor, saved, replace=False)

    async def remove(self, actor: Actor, template_id: str) -> None:
        await self._store.write(queries.remove, (await self._own(actor, template_id)).id)

    async def _save(self, actor: Actor, saved: SavedTemplate, replace: bool) -> TemplateView:
        saved.name = checked_name(saved.name)
        if saved.name.casefold() in template_names():
            raise Conflict(
                "template_name_shipped",
                "{name} is the name of a shipped template. Choose another.",
                name=saved.name,
            )
        kept = await self._store.write(queries.save, saved, replace)
        if kept is None:
            raise TemplateExists(
                "template_name_taken", "You already have a template called {name}.", name=saved.name
            )
        return _view(_entry(kept, actor.name), actor)

    async def _own(self, actor: Actor, template_id: str) -> SavedTemplate:
        entry = await self._entry(actor, template_id)
        if not (entry.saved and _is_mine(entry, actor)):
            raise Forbidden(
                "template_for_its_owner", "Only the person who saved a template can change it."
            )
        return entry.saved

    async def _entry(self, actor: Actor, template_id: str) -> Entry:
        for entry in await self._entries(actor):
            if entry.id == template_id:
                return entry
        raise NotFound(
            "no_such_template", "There is no such template, or it is not shared with you."
        )

    async def _entries(self, actor: Actor | None) -> list[Entry]:
        saved = await self._store.read(queries.usable_by, actor.id if actor else None)
        shipped = [Entry(name, load_template(name)) for name in template_names()]
        return shipped + await asyncio.to_thread(lambda: [_entry(*row) for row in saved])


def _entry(saved: SavedTemplate, owner: str) -> Entry:
    return Entry(saved.id, build_template(saved.parameters, {"name": saved.name}), saved, owner)


def _is_mine(entry: Entry, actor: Actor) -> bool:
    return entry.saved is not None and entry.saved.owner_id == actor.id


def _view(entry: Entry, actor: Actor) -> TemplateView:
    has_logo = {"logo.image": "yes" if entry.template.logo.image else ""}
    return {
        "id": entry.id,
        "name": entry.template.name,
        "shipped": entry.saved is None,
        "mine": _is_mine(entry, actor),
        "shared": bool(entry.saved and entry.saved.shared),
        "owner": entry.owner,
        "parameters": entry.template.values() | has_logo,
    }
