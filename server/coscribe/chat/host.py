"""All that a turn knows of where it runs: a stored document with its thread, or a file."""

from typing import Protocol

from coscribe.chat.shelves import Entry
from coscribe.workspace.drafts import Draft
from coscribe.workspace.look_requests import LookRequest
from coscribe_document.editing.page import Page
from coscribe_exporters.look_changes import LookChange


class Keeper(Protocol):
    """What only a store can do."""

    async def image(self, src: str) -> str | None:
        """A data URL, if the document has the image's bytes."""

    async def create(
        self, title: str, markdown: str, look: LookRequest | None, private: bool = False
    ) -> None:
        """In the conversation's project, unless it is `private`."""

    async def remember(self, subject: str, instruction: str) -> None: ...

    async def propose_memory(self, text: str) -> None: ...


class Host(Protocol):
    editable: bool
    has_document: bool
    has_edited: bool

    @property
    def keeper(self) -> Keeper | None: ...

    async def page(self) -> Page: ...

    async def look_change(self, asked: LookRequest) -> LookChange:
        """With its template found, ready for the turn's edit."""

    async def edit(self, draft: Draft, reason: str | None = None) -> None:
        """Make the turn's one edit. With a `reason`, only propose it."""

    async def propose_elsewhere(self, entry: Entry, seen: Page, draft: Draft) -> None:
        """The turn's one edit, of another document than the open one."""

    def say(self, text: str) -> None: ...

    def progress(self, done: int, total: int) -> None: ...

    def notice(self, code: str, count: int) -> None: ...
