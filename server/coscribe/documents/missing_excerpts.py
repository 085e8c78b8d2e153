"""Gives their excerpts, once and for all, to the edits that format 0004 stored without any."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from coscribe.documents.change_descriptions import with_excerpt
from coscribe.storage import edits
from coscribe.storage.store import StorageFailed, Store
from coscribe.storage.tables import Edit
from coscribe_document.editing.changes import Change


def completed(stored: dict[str, Any]) -> dict[str, Any]:
    """Returns one of an edit's stored changes, with an excerpt if it had none."""
    if not _lacks_excerpt(stored):
        return stored
    return with_excerpt(stored, Change.from_json(stored["change"]))


async def store_missing_excerpts(store: Store, read: Iterable[Edit]) -> None:
    """Completes these edits, and their rows too unless the store cannot be written."""
    old = [edit for edit in read if any(map(_lacks_excerpt, edit.changes))]
    if not old:
        return

    def complete() -> None:
        for edit in old:
            edit.changes = [completed(stored) for stored in edit.changes]

    await asyncio.to_thread(complete)
    with suppress(StorageFailed):
        await store.write(edits.set_changes, {edit.id: edit.changes for edit in old})


def _lacks_excerpt(stored: dict[str, Any]) -> bool:
    return "change" in stored and "excerpt" not in stored
