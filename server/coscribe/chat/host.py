"""All that a turn knows of where it runs: a stored document with its thread, or a file."""

from typing import Protocol

from coscribe.workspace.drafts import Draft
from coscribe.workspace.look_requests import LookRequest
from coscribe_document.editing.page import Page
from coscribe_exporters.look_changes import LookChange


class Keeper(Protocol):
    """What only a store can do."""

    async def image(self, src: str) -> str | None:
        """A data URL, if the document has the image's bytes."""

    async def create(self, title: str, markdown: str, look: LookRequest | None) -> None: ...

    async def remember(self, subject: str, instruction: str) -> None: ...


class Host(Protocol):
    editable: bool

    @property
    def keeper(self) -> Keeper | None: ...

    async def page(self) -> Page: ...

    async def look_change(self, asked: LookRequest) -> LookChange:
        """With its template found, ready for the turn's edit."""

    async def edit(self, draft: Draft, reason: str | None = None) -> None:
        """Make the turn's one edit. With a `reason`, only propose it."""

    def say(self, text: str) -> None: ...

    def progress(self, done: int, total: int) -> None: ...

    def notice(self, code: str, count: int) -> None: ...
