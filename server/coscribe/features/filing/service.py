"""Does to many documents what other services do to one, and says which were refused and why."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from typing_extensions import TypedDict

from coscribe.access.accounts import Actor
from coscribe.documents.service import Documents, Place
from coscribe.errors import Problem
from coscribe.features.projects.service import Projects
from coscribe.features.tags.service import Tags
from coscribe.features.trash.service import Trash
from coscribe_document.causes import Cause


class RefusedDocument(TypedDict):
    """It holds the error that a request for this document alone would have got."""

    id: str
    code: str
    detail: str
    cause: Cause | None


class Filed(TypedDict):
    done: list[str]
    refused: list[RefusedDocument]


class Filing:
    """Each document is checked and changed by itself, so one refusal holds up no other."""

    def __init__(self, documents: Documents, projects: Projects, tags: Tags, trash: Trash) -> None:
        self._documents = documents
        self._projects = projects
        self._tags = tags
        self._trash = trash

    async def move(self, actor: Actor, ids: Sequence[str], place: Place) -> Filed:
        """Moves the documents. A place that the actor may not add to is refused outright."""
        await self._documents.require_place(actor, place)
        return await _for_each(ids, partial(self._projects.move, actor, place=place))

    async def tag(
        self, actor: Actor, ids: Sequence[str], added: Sequence[str], removed: Sequence[str]
    ) -> Filed:
        added = await self._tags.spelt_as_usual(actor, added)
        return await _for_each(ids, partial(self._tags.change, actor, added=added, removed=removed))

    async def put_in_trash(self, actor: Actor, ids: Sequence[str]) -> Filed:
        return await _for_each(ids, partial(self._trash.put, actor))

    async def take_back(self, actor: Actor, ids: Sequence[str]) -> Filed:
        return await _for_each(ids, partial(self._trash.take_back, actor))


async def _for_each(ids: Sequence[str], act: Callable[[str], Awaitable[None]]) -> Filed:
    filed = Filed(done=[], refused=[])
    for document_id in dict.fromkeys(ids):
        try:
            await act(document_id)
        except Problem as problem:
            refusal = RefusedDocument(
                id=document_id,
                code=problem.code,
                detail=problem.explanation.text,
                cause=problem.explanation.cause,
            )
            filed["refused"].append(refusal)
        else:
            filed["done"].append(document_id)
    return filed
