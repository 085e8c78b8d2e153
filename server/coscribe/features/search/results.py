"""The results of a search as the API shows them."""

from collections.abc import Sequence
from datetime import datetime

from typing_extensions import TypedDict

from coscribe.features.search.parsing import Query
from coscribe.features.search.ranking.queries import Match, Material
from coscribe.features.search.snippets import snippet
from coscribe.storage.passages import Hit


class Result(TypedDict):
    id: str
    title: str
    snippet: str
    matches: list[str]
    """The words of the snippet that were asked for, as it spells them."""
    highlights: list[list[int]]
    """The start and the end of each phrase or word to light in the snippet, in code points."""
    quote: str
    """A few words of the snippet, by which the page finds the place. A comment has none."""
    thread_id: str | None
    """The thread of the comment that the snippet is from, if it is from one."""
    updated_at: datetime
    project_id: str | None
    folder_id: str | None
    """These two are null unless the asker may see the project."""


class Results(TypedDict):
    results: list[Result]
    next_offset: int | None
    """The `offset` of the next page, or null if this is the last."""
    by_meaning: bool
    unindexed: int


def describe(page: Sequence[Match | Hit], material: Material, query: Query) -> list[Result]:
    """Returns a result for each match by words and each hit by meaning that is still there."""
    results = []
    for found in page:
        document = material.documents.get(found.document_id)
        if document is None:
            continue
        thread_id = None
        if isinstance(found, Hit):
            shown = snippet([(found.text, False)], query, query.may_go_on)
        elif not found.comment_id:
            shown = snippet(material.candidates.get(document.id, []), query, found.tier.is_begun)
        elif comment := material.comments.get(found.comment_id):
            shown = snippet([(comment.text, False)], query, found.tier.is_begun)._replace(quote="")
            thread_id = comment.thread_id
        else:
            continue
        sees_project = document.project_id in material.project_ids
        results.append(
            Result(
                id=document.id,
                title=document.label,
                snippet=shown.text,
                matches=shown.matches,
                highlights=[list(highlight) for highlight in shown.highlights],
                quote=shown.quote,
                thread_id=thread_id,
                updated_at=document.updated_at,
                project_id=document.project_id if sees_project else None,
                folder_id=document.folder_id if sees_project else None,
            )
        )
    return results
