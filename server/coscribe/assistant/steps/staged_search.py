"""Searching the documents that a run has changed or made, of which the index knows nothing yet."""

import asyncio
from contextlib import suppress

from coscribe.assistant.runs.stage import Stage
from coscribe.errors import NotFound
from coscribe.features.search.parsing import Query, parse
from coscribe.features.search.snippets import has_all, snippet
from coscribe_document.digest import digest
from coscribe_document.tree import Node


async def staged_results(stage: Stage, typed: str) -> list[str]:
    """Returns a line for each of them that has all of the query, as the run would leave it."""
    query = parse(typed)
    lines = []
    for document_id, tree in stage.staged_trees().items():
        with suppress(NotFound):  # The person has lost it since.
            title = await stage.title(document_id)
            # A stored title may be the heading that the run has just changed.
            name = title if document_id in stage.newcomers else ""
            found = await asyncio.to_thread(_snippet, name, tree, query)
            if found is not None:
                lines.append(f"{document_id} {title}: {found}")
    return lines


def _snippet(name: str, tree: Node, query: Query) -> str | None:
    texts = [piece.text for piece in digest(tree).pieces]
    if not has_all("\n".join([name, *texts]), query):
        return None
    return snippet([(text, True) for text in texts], query, query.may_go_on).text
