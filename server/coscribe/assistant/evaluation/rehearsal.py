"""The chat on files: they are put in a store that is thrown away, and real runs work on them."""

import asyncio
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, aclosing
from dataclasses import dataclass
from typing import cast

from coscribe.access.accounts import Actor
from coscribe.access.sharing import Sharing
from coscribe.assistant.conversations.asking import Conversations, NewTurn
from coscribe.assistant.conversations.attachments import Attachments
from coscribe.assistant.conversations.threads import Threads
from coscribe.assistant.conversations.views import MessageView
from coscribe.assistant.runs.following import Following
from coscribe.assistant.runs.settling import Settling
from coscribe.assistant.runs.views import Progress
from coscribe.assistant.small_models.capability import Capability
from coscribe.assistant.steps.calls import Calls
from coscribe.assistant.steps.chat_model import ChatModel
from coscribe.documents import seeds
from coscribe.documents.edits import Edits
from coscribe.documents.service import NOWHERE, Documents, Place
from coscribe.documents.versions.service import Versions
from coscribe.features.comments.service import Comments
from coscribe.features.projects.service import Projects
from coscribe.jobs.service import Jobs
from coscribe.providers.models import Models
from coscribe.storage import accounts
from coscribe.storage.conversations import Key
from coscribe.storage.edits import PROPOSED
from coscribe.storage.store import Store
from coscribe.storage.tables import Account, new_id
from coscribe_document.readers import Imported
from coscribe_prompts.assembler import Prompt


class BorrowedModel(ChatModel):
    """The model of another store. Its calls count against that store's budget, as the server's."""

    def __init__(self, models: Models, store: Store, capability: Capability) -> None:
        super().__init__(models, store, capability)
        self.prompts: dict[str, list[Prompt]] = {}
        """All that it has been sent, by the id of the person who asked."""

    async def calls_for(self, account_id: str) -> Calls:
        calls = await super().calls_for("")
        calls.on_prompt = self.prompts.setdefault(account_id, []).append
        return calls


@dataclass(frozen=True, slots=True)
class Rehearsal:
    attachments: Attachments
    comments: Comments
    conversations: Conversations
    documents: Documents
    edits: Edits
    following: Following
    jobs: Jobs
    projects: Projects
    settling: Settling
    sharing: Sharing
    store: Store
    threads: Threads
    versions: Versions

    async def person(self, name: str) -> Actor:
        """Makes an account that can read nothing yet. It has no password, which is slow to hash."""
        account = Account(email=f"{new_id()}@example.invalid".lower(), name=name, password_hash="")
        await self.store.write(accounts.add, account)
        return Actor.of(account)

    async def add(self, person: Actor, name: str, file: Imported, place: Place = NOWHERE) -> str:
        seed = await asyncio.to_thread(seeds.seed_tree, file.tree, name, file.source)
        return (await self.documents.keep(person, seed, place, {}))["id"]

    async def markdown(self, person: Actor, document_id: str) -> str:
        return (await self.edits.page(person, document_id)).text

    async def ask(
        self,
        person: Actor,
        key: Key,
        turn: NewTurn,
        on_progress: Callable[[int, int], None] = lambda *_: None,
    ) -> MessageView:
        """Runs the message to its end, and returns the answer."""
        run_id = await self.conversations.ask(person, key, turn)

        async def follow() -> None:
            async with aclosing(self.following.events(person, run_id)) as events:
                async for event in events:
                    if event.name == "progress":
                        progress = cast(Progress, event.data)
                        on_progress(progress["done"], progress["total"])

        await asyncio.gather(self.jobs.wait([run_id]), follow())
        answer, _ = await self.threads.answer(person, run_id)
        return answer

    async def accept(self, person: Actor, answer: MessageView) -> bool:
        """Accepts all that the answer's run has proposed, and tells whether there was any."""
        run = answer["run"]
        assert run
        statuses = [part["status"] for parts in (run["edits"], run["actions"]) for part in parts]
        if PROPOSED in statuses:
            await self.settling.accept(person, run["id"], None, None)
        return PROPOSED in statuses


@dataclass(frozen=True, slots=True)
class Rehearsals:
    """Opens a scratch store around a borrowed model. The wiring supplies it."""

    open: Callable[[BorrowedModel], AbstractAsyncContextManager[Rehearsal]]
