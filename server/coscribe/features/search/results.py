"""The results of a search as the API shows them."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from sqlmodel import Session
from typing_extensions import TypedDict

from coscribe.features.search.parsing import Query
from coscribe.features.search.ranking import queries
from coscribe.features.search.ranking.queries import Match
from coscribe.features.search.snippets import Snippet, snippet
from coscribe.storage import grants
from coscribe.storage.passages import Hit, Scope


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


def describe(
    session: Session,
    scope: Scope,
    query: Query,
    page: Sequence[Match | Hit],
) -> list[Result]:
    """Returns a result for each match by words and each hit by meaning that is still there."""
    if not page:
        return []
    documents = queries.documents(session, scope, [found.document_id for found in page])
    projects = grants.project_roles(session, scope.who)
    matches = [found for found in page if isinstance(found, Match)]
    snippets = _from_passages(session, query, [match for match in matches if not match.comment_id])
    comment_ids = [match.comment_id for match in matches if match.comment_id]
    comments = queries.comments(session, comment_ids)

    results = []
    for found in page:
        document = documents.get(found.document_id)
        thread_id = None
        if isinstance(found, Hit):
            shown = snippet([(found.text, False)], query, query.may_go_on)
        elif not found.comment_id:
            shown = snippets[found.document_id]
        elif comment := comments.get(found.comment_id):
            shown = snippet([(comment.text, False)], query, found.tier.is_begun)._replace(quote="")
            thread_id = comment.thread_id
        else:
            continue
        if document is None:
            continue
        sees_project = document.project_id in projects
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


def _from_passages(
    session: Session, query: Query, matches: Sequence[Match]
) -> Mapping[str, Snippet]:
    """Returns the snippet of each document, from the passage that has the most of the query."""
    snippets: dict[str, Snippet] = {}
    for is_begun in (False, True):
        ids = [match.document_id for match in matches if match.tier.is_begun == is_begun]
        candidates = queries.candidates(session, ids, query, is_begun)
        snippets |= {id: snippet(candidates.get(id, []), query, is_begun) for id in ids}
    return snippets
