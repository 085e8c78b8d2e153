"""Checks that the optional parts which a store uses are installed."""

from collections.abc import Callable
from typing import Any

from coscribe import extras
from coscribe.features.diagnostics.catalogue import Diagnostic, diagnostic
from coscribe.storage import needed_extras
from coscribe.storage.store import Store


def semantic_search(model: str) -> list[Diagnostic]:
    """Returns nothing if all that this embedding model needs is there."""
    return [
        diagnostic("meaning_not_installed", command=extras.command_to_add(part))
        if part.has_wheels
        else diagnostic("meaning_unsupported")
        for part in needed_extras.of_embedding_model(model)
        if part.is_missing
    ]


async def stylesheets(store: Store, is_used: Callable[[Any], bool]) -> list[Diagnostic]:
    """Runs the query `is_used` only if the extra is missing."""
    if extras.CSS.is_missing and await store.read(is_used):
        return [diagnostic("css_needed", command=extras.command_to_add(extras.CSS))]
    return []
