"""Shows runs to their owner, who may since have lost the right to read some of their documents."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple, cast

from coscribe.access.accounts import Actor
from coscribe.assistant.runs.views import ActionView, EditCard, RunFailure, RunStep, RunView
from coscribe.documents.descriptions import Descriptions
from coscribe.documents.edit_views import edit_view, without_history
from coscribe.features.comments import queries as comments
from coscribe.storage.conversations import STREAMING, Turn
from coscribe.storage.edits import REJECTED
from coscribe.storage.rights import belongings, grants
from coscribe.storage.store import Session, Store
from coscribe.storage.tables import Conversation, Document, Edit, RunAction
from coscribe_document.digest import shortened

RUNNING = "running"
_COMMENT_SHOWN = 200
_DENIAL = re.compile(r", so (nothing was (changed|done)|no document was made)(?=\.)")


class _Reach(NamedTuple):
    titles: Mapping[str, str]
    """Of the documents that the person may read."""
    editable: set[str]


async def current_run_views(
    store: Store,
    descriptions: Descriptions,
    actor: Actor,
    conversation: Conversation,
    turns: Sequence[Turn],
) -> dict[str, RunView]:
    """Returns `run_views` with each change under its document's present title.

    A stored title lags behind the heading that it comes from, which a change may have rewritten.
    """
    named = {edit.document_id for turn in turns for edit in turn.edits} - {conversation.document_id}
    named |= {action.document_id for turn in turns for action in turn.actions}
    if named:
        for document in (await store.read(grants.readable_among, actor.who, named)).values():
            await descriptions.title(document)
    return await store.read(run_views, actor, conversation, turns)


def run_views(
    session: Session, actor: Actor, conversation: Conversation, turns: Sequence[Turn]
) -> dict[str, RunView]:
    """Returns, by id, as much of each turn's run as the actor may see now."""
    ids = {document_id for turn in turns for document_id in _documents_of(turn)}
    readable = grants.readable_among(session, actor.who, ids) if ids else {}
    editable = grants.editable_among(session, actor.who, ids) if ids else set()
    reach = _Reach({key: document.label for key, document in readable.items()}, editable)
    return {turn.answer.id: _view(session, actor, conversation, turn, reach) for turn in turns}


def _documents_of(turn: Turn) -> list[str]:
    steps = (turn.answer.activity or {}).get("steps", [])
    return [
        *(edit.document_id for edit in turn.edits),
        *(action.document_id for action in turn.actions),
        *(step["document_id"] for step in steps if step["document_id"]),
    ]


def _view(
    session: Session, actor: Actor, conversation: Conversation, turn: Turn, reach: _Reach
) -> RunView:
    answer = turn.answer
    activity = answer.activity or {}
    cards = [
        _card(edit, conversation, reach) for edit in turn.edits if edit.document_id in reach.titles
    ]
    actions = [view for row in turn.actions if (view := _action(session, actor, row, reach))]
    shown = {*reach.titles, *(action["document_id"] for action in actions)}
    return RunView(
        id=answer.id,
        kind=(turn.question.activity or {}).get("kind", "chat"),
        status=RUNNING if answer.status == STREAMING else answer.status,
        conversation_id=conversation.id,
        document_id=conversation.document_id,
        edits=sorted(cards, key=lambda card: ("title" in card, card.get("title", "").casefold())),
        actions=actions,
        out_of_reach=len(_changed_documents(turn) - shown),
        plan=activity.get("plan", []),
        steps=[_step(step, reach) for step in activity.get("steps", [])],
        progress=activity.get("progress"),
        wait=activity.get("wait") if answer.status == STREAMING else None,
        error=_failure(turn),
        started_at=answer.created_at,
    )


def _changed_documents(turn: Turn) -> set[str]:
    """Returns the ids of the documents that have a change which was not rejected."""
    edited = {edit.document_id for edit in turn.edits if set(edit.statuses) != {REJECTED}}
    return edited | {action.document_id for action in turn.actions if action.status != REJECTED}


def _card(edit: Edit, conversation: Conversation, reach: _Reach) -> EditCard:
    view = edit_view(edit)
    card = cast(EditCard, view if edit.document_id in reach.editable else without_history(view))
    if edit.document_id != conversation.document_id:
        card["title"] = reach.titles[edit.document_id]
    return card


def _step(stored: RunStep, reach: _Reach) -> RunStep:
    title = reach.titles.get(stored["document_id"] or "")
    document_id = None if title is None else stored["document_id"]
    return {**stored, "document_id": document_id, "title": title}


def _action(session: Session, actor: Actor, row: RunAction, reach: _Reach) -> ActionView | None:
    stored = row.action
    title = reach.titles.get(row.document_id)
    if title is None and stored["kind"] in ("create", "trash"):
        trashed = belongings.restorable(session, Document, actor.id, row.document_id)
        title = trashed[0].label if trashed else None
    if title is None:
        return None
    view = ActionView(
        id=row.id,
        kind=stored["kind"],
        document_id=row.document_id,
        title=title,
        status=row.status,
        reason=row.reason,
    )
    match stored["kind"]:
        case "rename":
            view["text"] = stored["title"]
        case "move":
            view["text"] = "/".join(stored["folder"])
        case "tag":
            view["added"] = stored["added"]
            view["removed"] = stored["removed"]
        case "reply":
            view["text"] = stored["text"]
    if "thread_id" in stored:
        first = comments.get(session, stored["thread_id"])
        view["thread_id"] = stored["thread_id"]
        view["comment"] = shortened(first.text, _COMMENT_SHOWN) if first else ""
    return view


def _failure(turn: Turn) -> RunFailure | None:
    """Returns the run's error. That of one step does not deny the work of the earlier ones.

    An error that format 0004 stored has no cause.
    """
    stored = turn.answer.error
    if stored is None:
        return None
    detail = stored["detail"]
    if turn.edits or turn.actions:
        detail = _DENIAL.sub("", detail)
    return {"code": stored["code"], "detail": detail, "cause": stored.get("cause")}
