"""Where a run's tools work. It holds their changes, and stores none of them."""

import asyncio
from collections.abc import Set
from dataclasses import replace
from typing import NamedTuple, cast

from coscribe.access.permissions import Role
from coscribe.assistant.context.sources import Sources
from coscribe.assistant.conversations.new_documents import name_and_text
from coscribe.assistant.runs.branches import Branch, Newcomer
from coscribe.documents import drafts, seeds
from coscribe.documents.change_descriptions import described
from coscribe.documents.edit_views import ChangeDescription
from coscribe.documents.edits import EditRequest
from coscribe.documents.service import Place
from coscribe.errors import WrongCall
from coscribe.features.tags.queries import require_room
from coscribe.features.templates.applying import resolve
from coscribe.features.templates.requests import TemplateRequest
from coscribe.providers.model import BadCall
from coscribe.storage.tables import new_id
from coscribe.storage.tables.title_keys import name_key
from coscribe.tools.actions import Action, Move, Rename, Reply, Retag, Trash
from coscribe.tools.workspace import Created, Edited, ToolServices, Workspace
from coscribe_document.editing.changes import Change, apply_changes, changes_between
from coscribe_document.editing.excerpts import write_excerpt
from coscribe_document.editing.merge import EditConflict
from coscribe_document.editing.page import Page
from coscribe_document.editing.passages import Passage
from coscribe_document.markdown import MarkdownView
from coscribe_document.tree import EMPTY_DOCUMENT, Node
from coscribe_exporters.applied_template import listed_title

MOST_EDITED = 200
MOST_CREATED = 20
MOST_ACTIONS = 500
_CHANGES_DESCRIBED = 20
_APPLIES = "It will be applied when you finish."
_WAITS = "It will be proposed when you finish, for the person to accept."


class StagedAction(NamedTuple):
    action: Action
    reason: str | None


class OutOfDate(EditConflict):
    """A change no longer fits the stored document. `present` is how the changed blocks read now."""

    present = ""


class Stage(Workspace):
    def __init__(
        self, request: EditRequest, services: ToolServices, sources: Sources, message: str
    ) -> None:
        """The request names the run, and the open document if there is one."""
        super().__init__(request.actor, services)
        self.request = request
        self.open_id = request.document_id or None
        self.branches: dict[str, Branch] = {}
        self.newcomers: dict[str, Newcomer] = {}
        self.actions: list[StagedAction] = []
        self.instructions: dict[str, str] = {}
        self.memories: list[str] = []
        self.reason: str | None = None
        """Why all that the run has done must wait for review, if it must."""
        self.selected: Passage | None = None
        self.made_ids: set[str] = set()
        """Those of its new documents, even if it has given one up since. They are no sources."""
        self.dropped = 0
        """How many changes were given up because someone changed the same words."""
        self.dead_citations: list[str] = []
        """The numbers in brackets that were written as if of passages, until the model is told."""
        self.is_editor = True
        """The person is an editor of the open document, or else none is open."""
        self._sources = sources
        self._message = message

    @property
    def has_changes(self) -> bool:
        return bool(self.edited() or self.newcomers or self.actions)

    @property
    def only_proposes(self) -> bool:
        """Tells whether the person is suggesting, or reviews each change first."""
        return self.request.propose or self.person.review

    def staged_trees(self) -> dict[str, Node]:
        """Returns, by id, the text of each document that the run has changed or made."""
        documents: dict[str, Branch | Newcomer] = {**self.edited(), **self.newcomers}
        return {key: document.tree for key, document in documents.items()}

    def edited(self) -> dict[str, Branch]:
        return {key: branch for key, branch in self.branches.items() if branch.has_changed}

    def role_to_edit(self, document_id: str) -> Role:
        is_suggestion = self.request.propose and document_id == self.open_id
        return Role.COMMENTER if is_suggestion else Role.EDITOR

    async def page(self, document_id: str) -> Page:
        page = await self._page(document_id)
        if self._is_stored(document_id):
            self.branches.setdefault(document_id, Branch(page.tree, page.tree))
        return page

    async def title(self, document_id: str) -> str:
        if self._sources.attached.has(document_id):
            return self._sources.attached.title(document_id)
        if newcomer := self.newcomers.get(document_id):
            return listed_title(newcomer.tree.content) or newcomer.name
        return (await self.services.documents.get(self.person, document_id))["title"]

    async def project_of(self, document_id: str) -> str | None:
        if newcomer := self.newcomers.get(document_id):
            return newcomer.place.project_id
        return await super().project_of(document_id)

    async def edit(
        self, document_id: str, draft: drafts.Draft, propose: bool, quoted: Set[str] = frozenset()
    ) -> Edited:
        reason = drafts.REVIEW if propose else None
        page, changes = await self.change(document_id, draft, reason, quoted)
        descriptions = await asyncio.to_thread(
            lambda: [described(change, page.tree) for change in changes[:_CHANGES_DESCRIBED]]
        )
        outcome = await self.fate(document_id)
        return Edited("staged", outcome, cast(list[ChangeDescription], descriptions))

    async def change(
        self,
        document_id: str,
        draft: drafts.Draft,
        reason: str | None = None,
        quoted: Set[str] = frozenset(),
        must_fit: bool = True,
    ) -> tuple[Page, list[Change]]:
        """Stages the draft, and returns the page that it was made on with its changes.

        If it `must_fit` and someone has changed the same words, it raises OutOfDate, and the run
        sees the document as it is now. Otherwise each block's change must stand by itself, since
        those that no longer fit at the end are left out.
        """
        await self.require_editable(document_id)
        page = await self._page(document_id)
        changes = await asyncio.to_thread(self._changes, page, draft)
        tree = await asyncio.to_thread(apply_changes, page.tree, changes)
        if newcomer := self.newcomers.get(document_id):
            self.newcomers[document_id] = replace(newcomer, tree=tree)
            return page, changes
        before = self.branches.get(document_id) or Branch(page.tree, page.tree)
        if not before.has_changed and len(self.edited()) >= MOST_EDITED:
            raise WrongCall(
                "too_many_documents_edited",
                "One request changes {most} documents at most.",
                most=MOST_EDITED,
            )
        after = Branch(
            base=before.base,
            tree=tree,
            reason=before.reason or reason,
            quoted=before.quoted | quoted,
            is_piecewise=before.is_piecewise and not must_fit,
        )
        if must_fit:
            await self._require_fit(document_id, before, after)
        self.branches[document_id] = after
        return page, changes

    async def restyle(self, document_id: str, asked: TemplateRequest, propose: bool) -> Edited:
        await self.require_editable(document_id)
        if newcomer := self.newcomers.get(document_id):
            change, _ = await resolve(self.services.templates, self.person, asked)
            self.newcomers[document_id] = replace(newcomer, looks=(*newcomer.looks, asked))
        else:
            request = replace(self.request, document_id=document_id)
            change = await self.services.applied_templates.prepare(request, asked)
        return await self.edit(document_id, drafts.changing_template(change), propose)

    async def create(
        self, title: str, markdown: str, look: TemplateRequest | None, place: Place
    ) -> Created:
        if place.project_id not in (None, self.project_id):
            raise WrongCall.untranslated(
                "A document can be made only in the open project, since another's members would "
                "be able to read it. Leave project_id out: the person can move it afterwards."
            )
        if len(self.newcomers) >= MOST_CREATED:
            raise WrongCall.untranslated(f"One request makes {MOST_CREATED} documents at most.")
        name, markdown = name_and_text(title, markdown)
        new_documents = self.services.new_documents
        seed, _ = await new_documents.seed(self.person, markdown, name, look)
        tree = await asyncio.to_thread(
            lambda: self._linked(EMPTY_DOCUMENT, seeds.unpack(seed.packed_tree))
        )
        document_id = new_id()
        self.made_ids.add(document_id)
        place = await new_documents.allowed(self.person, place)
        looks = (look,) if look else ()
        self.newcomers[document_id] = Newcomer(tree, seed.name, seed.source, place, looks)
        where = "in the open project" if place.project_id else "shared with nobody"
        outcome = f"It will be made when you finish, {where}."
        return Created(document_id, await self.title(document_id), outcome, seed.notices)

    async def act(self, action: Action, propose: bool) -> str:
        document_id = action.document_id
        if isinstance(action, Retag):
            await self._require_room_for(action)
        if newcomer := self.newcomers.get(document_id):
            return self._act_on_newcomer(newcomer, action)
        self._require_kept(document_id)
        await self.services.store.read(action.check, self.person)
        if len(self.actions) >= MOST_ACTIONS:
            raise WrongCall.untranslated(f"One request makes {MOST_ACTIONS} such changes at most.")
        if isinstance(action, Reply) and self._sources.shown:
            citations = self._sources.citations()
            spelt_out = citations.spelt_out(action.text, self._message)
            self.dead_citations += citations.dead
            action = action.model_copy(update={"text": spelt_out})
        others = [each.action for each in self.actions if each.action.document_id == document_id]
        is_changed = document_id in self.edited() or others not in ([], [action])
        if isinstance(action, Trash) and is_changed:  # What is in the trash cannot be changed back.
            raise WrongCall.untranslated(
                "You have changed this document, so this request cannot put it in the trash too."
            )
        reason = drafts.REVIEW if propose or action.always_waits else None
        kept = [each for each in self.actions if not _replaces(action, each.action)]
        self.actions = [*kept, StagedAction(action, reason)]
        waits = reason or self.reason or self.only_proposes or document_id != self.open_id
        return _WAITS if waits else _APPLIES

    def remember(self, subject: str, instruction: str) -> None:
        subject = "".join(filter(str.isalnum, subject.casefold()))[:30] or "other"
        self.instructions[subject] = " ".join(instruction.split())

    async def _require_room_for(self, retag: Retag) -> None:
        document_id = retag.document_id
        if newcomer := self.newcomers.get(document_id):
            names = []
            earlier = list(newcomer.actions)
        else:
            names = (await self.services.documents.get(self.person, document_id))["tags"]
            earlier = [action for action, _ in self.actions if action.document_id == document_id]
        keys = set(map(name_key, names))
        for action in (*earlier, retag):
            if isinstance(action, Retag):
                keys = keys - set(map(name_key, action.removed)) | set(map(name_key, action.added))
        require_room(len(keys))

    def _act_on_newcomer(self, newcomer: Newcomer, action: Action) -> str:
        if isinstance(action, Trash):
            del self.newcomers[action.document_id]
            return "It will not be made."
        if not isinstance(action, Rename | Move | Retag):
            raise WrongCall.untranslated("A new document has no comments.")
        self.newcomers[action.document_id] = replace(newcomer, actions=(*newcomer.actions, action))
        return _APPLIES

    def _is_stored(self, document_id: str) -> bool:
        return document_id not in self.newcomers and not self._sources.attached.has(document_id)

    async def _page(self, document_id: str) -> Page:
        if self._sources.attached.has(document_id):
            return await self._sources.attached.page(document_id)
        if newcomer := self.newcomers.get(document_id):
            return await asyncio.to_thread(
                lambda: Page(newcomer.tree, MarkdownView(newcomer.source))
            )
        branch = self.branches.get(document_id)
        staged = branch.tree if branch else None
        page = await self.services.edits.page(self.person, document_id, staged)
        self.note_source(document_id)  # Even a refusal may quote it.
        return page

    async def require_editable(self, document_id: str) -> None:
        if self._sources.attached.has(document_id):
            raise BadCall("attachment_read_only", "An attachment cannot be changed.")
        if document_id not in self.newcomers:
            needed = self.role_to_edit(document_id)
            await self.services.permissions.require(self.person, document_id, needed)
            self._require_kept(document_id)

    def _require_kept(self, document_id: str) -> None:
        if any(each.action == Trash(document_id=document_id) for each in self.actions):
            raise WrongCall.untranslated("You have proposed to put this document in the trash.")

    def _changes(self, page: Page, draft: drafts.Draft) -> list[Change]:
        return drafts.checked_changes(page, lambda _: self._linked(page.tree, draft(page)))

    def _linked(self, old: Node, new: Node) -> Node:
        """Returns the new tree, with a link in place of each citation that it has gained."""
        if not self._sources.shown:
            return new
        citations = self._sources.citations()
        own_text = f"{self._message}\n{old.plain_text()}"
        kept = set(old.content)
        linked = new.with_content(
            block if block in kept else citations.linked(block, own_text) for block in new.content
        )
        self.dead_citations += citations.dead
        return linked

    async def _require_fit(self, document_id: str, before: Branch, after: Branch) -> None:
        present = await self.services.edits.tree(self.person, document_id)

        def check() -> None:
            if present != after.base:
                drafts.require_quoted_words(after.quoted, after.base, after.tree, present)
                apply_changes(present, after.changes())

        try:
            await asyncio.to_thread(check)
        except EditConflict as conflict:
            rebased, left_out = await asyncio.to_thread(before.rebased, present)
            self.branches[document_id] = rebased
            self.dropped += left_out
            refusal = OutOfDate.of(conflict.explanation)
            refusal.present = await asyncio.to_thread(_new_blocks, before.tree, rebased.tree)
            raise refusal from None

    async def fate(self, document_id: str) -> str:
        """Tells the model what will become of its changes to the document, as things stand."""
        if document_id in self.newcomers:
            return _APPLIES
        branch = self.branches[document_id]
        waits = document_id != self.open_id or self.only_proposes
        if waits or self.reason or branch.reason:
            return _WAITS
        changes = await asyncio.to_thread(branch.changes)
        is_large = drafts.removes_much(branch.base, changes, self.selected)
        return f"{_WAITS} It removes much text." if is_large else _APPLIES


def _replaces(later: Action, earlier: Action) -> bool:
    """Tells whether the later action makes the earlier one pointless."""
    if later.document_id != earlier.document_id:
        return False
    is_same_kind = isinstance(later, Rename | Move) and later.kind == earlier.kind
    return is_same_kind or later == earlier


def _new_blocks(old: Node, new: Node) -> str:
    changes = changes_between(old, new)
    return write_excerpt([block for change in changes for block in change.after])
