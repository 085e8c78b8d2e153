"""Giving a document a title that does not come from its text."""

import re
from collections.abc import Collection
from itertools import chain, count
from typing import Literal

from coscribe.access.accounts import Actor
from coscribe.access.permissions import Permissions, Role
from coscribe.documents.names import checked_title
from coscribe.documents.service import Place
from coscribe.events import DocumentRenamed, Events
from coscribe.features.projects.service import Projects
from coscribe.storage import documents
from coscribe.storage.store import Store
from coscribe_document.front_matter import MAX_TITLE_CHARACTERS

Language = Literal["en", "fr"]

_COPY = {"en": "copy", "fr": "copie"}
_UNTITLED = {"en": "Untitled", "fr": "Sans titre"}
_COPY_ENDING = re.compile(r" \((?:copy|copie)(?: \d+)?\)$")


class Naming:
    def __init__(
        self, store: Store, permissions: Permissions, projects: Projects, events: Events
    ) -> None:
        self._store = store
        self._permissions = permissions
        self._projects = projects
        self._events = events

    async def rename(
        self, actor: Actor, document_id: str, title: str | None, move_to: Place | None = None
    ) -> None:
        """Gives the document a title, or with None that of its text, which does not change.

        With `move_to` it is moved as well, and if either is refused, neither is done.
        """
        await self._permissions.require(actor, document_id, Role.EDITOR)
        title = None if title is None else checked_title(title)
        if move_to is not None:
            await self._projects.move(actor, document_id, move_to)
        await self._store.write(documents.rename, document_id, title)
        self._events.publish(DocumentRenamed(document_id))


def title_of_copy(title: str, language: Language, taken: Collection[str | None]) -> str:
    """Returns "Minutes (copy)", or if that is taken "Minutes (copy 2)", and so on."""
    stem = _COPY_ENDING.sub("", title) or _UNTITLED[language]
    word = _COPY[language]
    endings = chain([f" ({word})"], (f" ({word} {number})" for number in count(2)))
    titles = (stem[: MAX_TITLE_CHARACTERS - len(ending)] + ending for ending in endings)
    return next(candidate for candidate in titles if candidate not in taken)
