"""Where MCP's tools work: each call changes the stored document at once, or proposes to."""

from collections.abc import Set
from dataclasses import dataclass

from coscribe.access.sessions import Bearer
from coscribe.documents import drafts, edits
from coscribe.documents.edit_views import EditView
from coscribe.documents.service import Place
from coscribe.errors import Forbidden
from coscribe.features.exports.service import Downloads
from coscribe.features.templates.requests import TemplateRequest
from coscribe.storage.edits import PROPOSED
from coscribe.tools.actions import Action, Announcer, News
from coscribe.tools.declaring import Effect, Tool
from coscribe.tools.workspace import Created, Edited, ToolServices, Workspace
from coscribe_document.editing.page import Page

_WHY_PROPOSED = {
    None: "as you asked",
    drafts.REVIEW: "since the person reviews each change first",
    drafts.LARGE_REMOVAL: "since it removes much text",
}


@dataclass(frozen=True, slots=True)
class McpServices:
    tools: ToolServices
    announcer: Announcer
    downloads: Downloads


class Caller(Workspace):
    def __init__(self, bearer: Bearer, services: McpServices, origin: str) -> None:
        super().__init__(bearer.actor, services.tools)
        self.project_id = bearer.actor.who.only_project or None
        self.read_only = bearer.read_only
        self.origin = origin
        self.downloads = services.downloads
        self._announcer = services.announcer

    def may_use(self, tool: Tool) -> bool:
        return tool.effect is Effect.READS or not self.read_only

    async def page(self, document_id: str) -> Page:
        return await self.services.edits.page(self.person, document_id)

    async def edit(
        self, document_id: str, draft: drafts.Draft, propose: bool, quoted: Set[str] = frozenset()
    ) -> Edited:
        return _edited(await self.services.edits.make(self._request(document_id, propose), draft))

    async def restyle(self, document_id: str, asked: TemplateRequest, propose: bool) -> Edited:
        request = self._request(document_id, propose)
        return _edited(await self.services.applied_templates.change(request, asked))

    async def create(
        self, title: str, markdown: str, look: TemplateRequest | None, place: Place
    ) -> Created:
        made = await self.services.new_documents.create(
            self.person, markdown, title, template=look, place=place
        )
        return Created(made["id"], made["title"], "It is made.", made["warnings"], made)

    async def act(self, action: Action, propose: bool) -> str:
        if propose or self.person.review:
            raise Forbidden.untranslated(
                "Only a change of text can be proposed for review. The person can do this in the "
                "page, or ask its chat."
            )
        news = News()
        await self.services.store.write(action.apply, self.person, news)
        self._announcer.tell(self.person, news)
        return "It is done."

    def _request(self, document_id: str, propose: bool) -> edits.EditRequest:
        reason = drafts.REVIEW if self.person.review else None
        return edits.EditRequest(self.person, document_id, edits.MCP, propose, reason)


def as_edited(edit: EditView, outcome: str) -> Edited:
    return Edited(edit["status"], outcome, edit["changes"], edit["id"])


def _edited(edit: EditView) -> Edited:
    if edit["status"] != PROPOSED:
        return as_edited(edit, "It is applied.")
    return as_edited(
        edit,
        f"The document has not changed: the edit is proposed, {_WHY_PROPOSED[edit['reason']]}. "
        "A person accepts or rejects it in the page. Do not send it again.",
    )
