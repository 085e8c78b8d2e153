"""Reading from the store what a run starts from, under its person's rights as they are now."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple
from zoneinfo import ZoneInfo

from coscribe.access.accounts import Actor
from coscribe.access.permissions import Role
from coscribe.assistant.context.history import history_of
from coscribe.assistant.context.question import Question
from coscribe.assistant.context.shelves import StoredShelf
from coscribe.assistant.context.sources import Sources
from coscribe.assistant.context.surroundings import told_now, told_place
from coscribe.assistant.conversations.attachments import Attachments
from coscribe.assistant.runs import queries
from coscribe.assistant.runs.requests import RunRequest
from coscribe.assistant.runs.showing import run_views
from coscribe.assistant.runs.stage import Stage
from coscribe.documents.edits import CHAT, REPLACE, EditRequest
from coscribe.errors import NotFound
from coscribe.features.comments import queries as comments
from coscribe.features.memories.service import Memories
from coscribe.jobs.kinds import RunningJob
from coscribe.storage import conversations, folders
from coscribe.storage.conversations import STREAMING, Turn
from coscribe.storage.passages import Scope, in_project
from coscribe.storage.tables import Conversation, Project, now
from coscribe.tools.places import paths_of, spelt
from coscribe.tools.workspace import ToolServices
from coscribe_document.editing.passages import Passage, Selection
from coscribe_prompts.assembler import delimited
from coscribe_prompts.catalogue import ACTIONS


class Prepared(NamedTuple):
    request: RunRequest
    conversation: Conversation
    turn: Turn
    project: Project | None
    stage: Stage
    sources: Sources
    may_edit: bool


@dataclass(frozen=True, slots=True)
class Preparation:
    services: ToolServices
    attachments: Attachments
    memories: Memories

    async def prepare(self, job: RunningJob) -> Prepared:
        services = self.services
        request = RunRequest.model_validate(job.payload)
        person = Actor.of(await services.store.read(queries.asker, job.owner_id))
        conversation, turn = await services.store.read(conversations.turn_of, person.id, job.id)
        document_id = conversation.document_id
        role = Role.EDITOR
        if document_id:
            role = await services.permissions.require(person, document_id, Role.VIEWER)
        is_for_comment = "comment" in (turn.question.selection or {})
        suggests = bool(document_id) and (request.suggest or is_for_comment)
        edit_request = EditRequest(
            person,
            document_id or "",
            REPLACE if request.replacing else CHAT,
            propose=suggests and role.allows(Role.COMMENTER),
            tab=request.tab,
            message_id=job.id,
        )
        project = await self._project(person, conversation)
        sources = await self._sources(person, conversation, project)
        stage = Stage(edit_request, services, sources, turn.question.text)
        stage.project_id = project.id if project else None
        stage.zone = ZoneInfo(request.time_zone)
        stage.is_editor = role.allows(Role.EDITOR)
        may_edit = edit_request.propose or stage.is_editor
        return Prepared(request, conversation, turn, project, stage, sources, may_edit)

    async def question(self, prepared: Prepared) -> Question:
        request, conversation, turn, project, stage, *_ = prepared
        services = self.services
        store = services.store
        person = stage.person
        earlier = [
            each
            for each in await store.read(conversations.thread, conversation.id)
            if each.answer.position < turn.question.position and each.answer.status != STREAMING
        ]
        runs = await store.read(run_views, person, conversation, earlier)
        document = await services.documents.get(person, stage.open_id) if stage.open_id else None
        threads = await store.read(comments.count_open, stage.open_id) if stage.open_id else 0
        in_it = await store.read(folders.of_projects, [project.id]) if project else []
        paths = sorted(map(spelt, paths_of(in_it).values()))
        passage, action = await self._selected(stage, turn)
        return Question(
            message=turn.question.text,
            action=action,
            passage=passage,
            attached=await self.attachments.sent_with(turn.question.id, conversation.id),
            history=history_of(earlier, runs),
            instructions=conversation.instructions,
            standing=project.instructions if project else "",
            memories=[memory["text"] for memory in await self.memories.kept(person)],
            templates=await services.templates.saved_names(person),
            place=told_place(document, threads, stage.project_id, paths),
            now=told_now(person, now(), stage.zone, request.locale),
            today=f"{now().astimezone(stage.zone):%A %Y-%m-%d}",
            locale=request.locale,
            tells_of_project=bool(project and (project.instructions or paths)),
        )

    async def _selected(self, stage: Stage, turn: Turn) -> tuple[Passage | None, str | None]:
        """Returns the passage of the selection or of the comment, and the ready action if any."""
        stored = turn.question.selection
        if not (stored and stage.open_id):
            return None, None
        if thread_id := stored.get("comment"):
            about, said = await self.services.comments.to_address(
                stage.person, stage.open_id, thread_id
            )
            selection = about.selection
            action = f"{ACTIONS['address']}\n{delimited('comments', said)}"
        else:
            selection = Selection.from_json(stored)
            action = stored["action"]
        tree = (await stage.page(stage.open_id)).tree
        stage.selected = await asyncio.to_thread(Passage, selection, tree, shows_marks=True)
        return await asyncio.to_thread(Passage, selection, tree), action

    async def _project(self, person: Actor, conversation: Conversation) -> Project | None:
        """Returns it only if the person may see it: one of its documents may be shared alone."""
        project_id = await self.services.store.read(conversations.project_of, conversation.id)
        with suppress(NotFound):
            return await self.services.permissions.project(person, project_id or "", Role.VIEWER)
        return None

    async def _sources(
        self, person: Actor, conversation: Conversation, project: Project | None
    ) -> Sources:
        """A run starts from its project or, with no project and no document, from everything."""
        inside = in_project(project.id if project else None)
        scope = Scope(person.who, inside, conversation.document_id or "")
        reads_more = project or not (conversation.document_id or conversation.project_id)
        library = StoredShelf(self.services.search, scope) if reads_more else None
        return Sources(library, await self.attachments.shelf(conversation.id))
