"""What the chat remembers of a person. It only proposes: they keep, change or delete each."""

from datetime import datetime

from typing_extensions import TypedDict

from coscribe.access.accounts import Actor
from coscribe.errors import WrongCall
from coscribe.features.memories import queries
from coscribe.storage.store import Store
from coscribe.storage.tables import Memory

LONGEST = 300


class MemoryView(TypedDict):
    id: str
    text: str
    kept: bool
    created_at: datetime


class Memories:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def kept(self, actor: Actor) -> list[MemoryView]:
        memories = await self._store.read(queries.of_account, actor.id)
        return [view(memory) for memory in memories if memory.kept]

    async def add(self, actor: Actor, text: str) -> MemoryView:
        memory = Memory(account_id=actor.id, text=one_line(text), kept=True)
        return view(await self._store.write(queries.add, memory))

    async def keep(self, actor: Actor, memory_id: str, text: str | None) -> MemoryView:
        """Marks a memory as kept, and rewords it if `text` is given."""
        text = None if text is None else one_line(text)
        return view(await self._store.write(queries.keep, actor.id, memory_id, text))

    async def remove(self, actor: Actor, memory_id: str) -> None:
        await self._store.write(queries.remove, actor.id, memory_id)


def view(memory: Memory) -> MemoryView:
    return MemoryView(
        id=memory.id, text=memory.text, kept=memory.kept, created_at=memory.created_at
    )


def one_line(text: str) -> str:
    line = " ".join(text.split())
    if len(line) > LONGEST:
        raise WrongCall(
            "memory_too_long", "A memory holds {most} characters at most.", most=LONGEST
        )
    if not line:
        raise WrongCall("memory_empty", "There is nothing to remember in an empty text.")
    return line
