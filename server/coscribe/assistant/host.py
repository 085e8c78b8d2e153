"""All that a turn knows of where it runs: a stored document with its thread, or a file."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol

from coscribe.assistant.shelves import Entry
from coscribe.documents.drafts import Draft, NoChange
from coscribe.features.templates.requests import TemplateRequest
from coscribe_document.editing.page import Page
from coscribe_exporters.template_changes import TemplateChange
from coscribe_prompts.replies import Delimited


class Keeper(Protocol):
    """What only a store can do."""

    async def image(self, src: str) -> str | None:
        """A data URL, if the document has the image's bytes."""

    async def create(
        self, title: str, markdown: str, look: TemplateRequest | None, private: bool = False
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

    async def look_change(self, asked: TemplateRequest) -> TemplateChange:
        """With its template found, ready for the turn's edit."""

    async def edit(self, draft: Draft, reason: str | None = None) -> None:
        """Make the turn's one edit. With a `reason`, only propose it."""

    async def propose_elsewhere(self, entry: Entry, seen: Page, draft: Draft) -> None:
        """The turn's one edit, of another document than the open one."""

    def say(self, text: str) -> None: ...

    def progress(self, done: int, total: int) -> None: ...

    def notice(self, code: str, count: int) -> None: ...


def say_remarks(host: Host, reply: Delimited) -> None:
    """Shows the person what a model wrote around the text that it was asked for."""
    if reply.remarks:
        host.say(f"{reply.remarks}\n\n")


@contextmanager
def telling_no_change(host: Host) -> Iterator[None]:
    """Turns an edit that would change nothing into a notice, so that the turn goes on."""
    try:
        yield
    except NoChange:
        host.notice("no_change", 0)
