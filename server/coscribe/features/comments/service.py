"""Comments on a passage. Their text is in the store, and a mark in the document anchors them."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import Any

from coscribe.access.accounts import Actor
from coscribe.access.permissions import Permissions, Role
from coscribe.documents.present_only import present_quotes
from coscribe.documents.working_copies import WorkingCopies, WorkingCopy
from coscribe.errors import Conflict, Forbidden, NotFound, WrongCall
from coscribe.events import BlocksReturned, CommentsChanged, Events
from coscribe.features.comments import queries
from coscribe.features.comments.views import CommentView, ThreadView
from coscribe.features.notifications.service import Notifications
from coscribe.jobs.background import Background
from coscribe.storage import edits
from coscribe.storage.rights import grants
from coscribe.storage.store import Store
from coscribe.storage.tables import Account, Comment, new_id
from coscribe_document.causes import explain
from coscribe_document.editing.changes import Change
from coscribe_document.editing.merge import EditConflict
from coscribe_document.editing.page import AmbiguousTarget, MissingTarget
from coscribe_document.editing.passages import Passage, Selection
from coscribe_document.editing.quotations import Quotation
from coscribe_document.editing.stretches import Stretch
from coscribe_document.tree import Node

_LONGEST_QUOTE = 500
_ATTEMPTS = 5
_ABSENT = explain("no_such_comment", "There is no such comment, or it is not shared with you.")
_MENTION = re.compile(r"(?<!\w)@([^\s@]+@[\w.-]*\w)")


class Comments:
    def __init__(
        self,
        store: Store,
        permissions: Permissions,
        copies: WorkingCopies,
        notifications: Notifications,
        events: Events,
        background: Background,
    ) -> None:
        self._store = store
        self._permissions = permissions
        self._copies = copies
        self._notifications = notifications
        self._events = events
        self._background = background
        events.subscribe(BlocksReturned, self._on_return)

    async def threads(
        self, actor: Actor, document_id: str, present_only: bool = False
    ) -> list[ThreadView]:
        """With `present_only`, even an editor gets no quote that has left the text."""
        role = await self._permissions.require(actor, document_id, Role.VIEWER)
        threads: dict[str, ThreadView] = {}
        comments = await self._store.read(queries.of_document, document_id)
        for comment, name in comments:
            thread = threads.setdefault(
                comment.thread_id,
                ThreadView(id=comment.thread_id, quote="", resolved=False, comments=[]),
            )
            if comment.id == comment.thread_id:
                thread["quote"] = comment.quote
                thread["resolved"] = comment.resolved
            thread["comments"].append(_comment_view(comment, name, actor))
        quoting = [
            comment
            for comment, _ in comments
            if comment.quote and (present_only or comment.author_id != actor.id)
        ]
        if quoting and (present_only or not role.allows(Role.EDITOR)):
            async with self._copies.open(document_id) as copy:
                quotes = await copy.run(present_quotes, quoting, copy)
            for thread_id, quote in quotes.items():
                threads[thread_id]["quote"] = quote and quote[:_LONGEST_QUOTE]
        return list(threads.values())

    async def start(
        self,
        actor: Actor,
        document_id: str,
        text: str,
        mentions: Collection[str],
        about: dict[str, Any] | str | None,
    ) -> ThreadView:
        """Starts a thread.

        `about` is a selection, some words to find, or None for the whole document.
        """
        await self._permissions.require(actor, document_id, Role.COMMENTER)
        mentioned = await self._mentioned(document_id, text, mentions)
        thread_id = new_id()
        comment = Comment(
            id=thread_id,
            thread_id=thread_id,
            document_id=document_id,
            author_id=actor.id,
            text=text,
        )
        if about is None:
            told = await self._store.write(queries.add, comment, mentioned, None)
        else:
            told = await self._anchored(comment, mentioned, about)
        return await self._changed(actor, comment, told)

    async def reply(
        self, actor: Actor, comment_id: str, text: str, mentions: Collection[str]
    ) -> ThreadView:
        """Adds a reply to the comment's thread, and reopens the thread if it was resolved."""
        earlier, _ = await self._find(actor, comment_id, Role.COMMENTER)
        place = earlier.model_dump(include={"thread_id", "document_id"})
        comment = Comment(**place, author_id=actor.id, text=text)
        mentioned = await self._mentioned(comment.document_id, text, mentions)
        told = await self._store.write(queries.add, comment, mentioned, None)
        return await self._changed(actor, comment, told)

    async def change(
        self,
        actor: Actor,
        comment_id: str,
        text: str | None,
        mentions: Collection[str],
        resolved: bool | None,
    ) -> ThreadView:
        """Rewords the comment, which only its author may do, or resolves or reopens its thread.

        An argument that is None changes nothing.
        """
        comment, _ = await self._find(actor, comment_id, Role.COMMENTER)
        told = []
        if text is not None:
            if comment.author_id != actor.id or not comment.text:
                raise Forbidden("comment_edit_for_author", "Only its author can reword a comment.")
            mentioned = await self._mentioned(comment.document_id, text, mentions)
            told = await self._store.write(queries.change, comment_id, text, mentioned)
        if resolved is not None:
            await self._store.write(queries.resolve, comment.thread_id, actor.id, resolved)
        return await self._changed(actor, comment, told)

    async def remove(self, actor: Actor, comment_id: str) -> None:
        comment, role = await self._find(actor, comment_id, Role.COMMENTER)
        if comment.author_id != actor.id and role is not Role.OWNER:
            raise Forbidden(
                "comment_delete_for_author",
                "Only its author or the document's owner can delete a comment.",
            )
        await self._store.write(queries.remove, comment_id)
        self._events.publish(CommentsChanged(comment.document_id))

    async def to_address(
        self, actor: Actor, document_id: str, thread_id: str
    ) -> tuple[Passage, str]:
        """Returns the thread's passage as it is now, and the text of all its comments."""
        await self._permissions.require(actor, document_id, Role.COMMENTER)
        said = [
            comment.text
            for comment, _ in await self._store.read(queries.of_document, document_id)
            if comment.thread_id == thread_id
        ]
        if not said:
            raise NotFound("no_such_comment_here", "This document has no such comment.")

        def passage(copy: WorkingCopy) -> Passage:
            if stretch := copy.anchored(thread_id):
                return Passage(stretch.selection(_blocks(copy.tree(), stretch)), copy.tree())
            raise EditConflict(
                "passage_gone", "The passage is no longer in the document, so nothing was done."
            )

        async with self._copies.open(document_id) as copy:
            return await copy.run(passage, copy), "\n".join(filter(None, said))

    async def _anchored(
        self, comment: Comment, mentioned: Collection[str], about: dict[str, Any] | str
    ) -> list[Account]:
        for _ in range(_ATTEMPTS):
            with suppress(edits.Overtaken):
                async with self._copies.open(comment.document_id) as copy:
                    stretch, comment.quote = await copy.run(_locate, copy, about)
                    async with copy.anchoring(comment.id, stretch) as update:
                        patch = edits.Patch("", update, copy.seq, [], None)
                        return await self._store.write(queries.add, comment, mentioned, patch)
        raise Conflict("edit_overtaken", "Other edits kept coming first. Try again.")

    def _on_return(self, event: BlocksReturned) -> None:
        self._background.start(self._anchor_again(event.document_id, event.changes))

    async def _anchor_again(self, document_id: str, changes: Sequence[Change]) -> None:
        for thread, _ in await self._store.read(queries.of_document, document_id):
            for _ in range(_ATTEMPTS if thread.quote else 0):
                with suppress(edits.Overtaken):
                    await self._anchor_if_returned(thread, changes)
                    break

    async def _anchor_if_returned(self, thread: Comment, changes: Sequence[Change]) -> None:
        async with self._copies.open(thread.document_id) as copy:
            stretch = await copy.run(_returned, copy, thread, changes)
            if stretch:
                async with copy.anchoring(thread.id, stretch) as update:
                    patch = edits.Patch("", update, copy.seq, [], None)
                    await self._store.write(queries.anchor, thread.document_id, patch)
                self._events.publish(CommentsChanged(thread.document_id))

    async def _mentioned(self, document_id: str, text: str, ids: Collection[str]) -> set[str]:
        """Returns the ids of the document's people who are mentioned: in `ids`, or in the text as @
        and their address.
        """
        addresses = set(_MENTION.findall(text.lower()))
        people = await self._store.read(grants.people, document_id)
        return {person.id for person in people if person.id in ids or person.email in addresses}

    async def _find(self, actor: Actor, comment_id: str, needed: Role) -> tuple[Comment, Role]:
        comment = await self._store.read(queries.get, comment_id)
        if comment is None:
            raise NotFound.of(_ABSENT)
        return comment, await self._permissions.require(actor, comment.document_id, needed)

    async def _changed(self, actor: Actor, comment: Comment, told: list[Account]) -> ThreadView:
        self._events.publish(CommentsChanged(comment.document_id))
        self._notifications.mail_comment(actor, told, comment.document_id, comment.thread_id)
        for thread in await self.threads(actor, comment.document_id):
            if thread["id"] == comment.thread_id:
                return thread
        raise NotFound.of(_ABSENT)  # Someone has deleted the thread meanwhile.


def _comment_view(comment: Comment, author: str, reader: Actor) -> CommentView:
    return CommentView(
        id=comment.id,
        author=author,
        mine=comment.author_id == reader.id,
        text=comment.text,
        edited=comment.edited,
        created_at=comment.created_at,
    )


def _locate(copy: WorkingCopy, about: dict[str, Any] | str) -> tuple[Stretch, str]:
    tree = copy.tree()
    if isinstance(about, str):
        return Stretch.quoting(about, tree), about[:_LONGEST_QUOTE]
    seen = Selection.from_json(about)
    stretch = Stretch.of(seen)
    if stretch.start >= stretch.stop:  # An image or a formula alone can hold no mark.
        return Stretch(range(0), 0, 0), Passage(seen, tree).quote[:_LONGEST_QUOTE]
    passage = Passage(stretch.selection(seen.blocks), tree)
    if not passage.has_text:
        raise WrongCall("comment_needs_text", "Select some text to comment on.")
    if _blocks(tree, stretch) != seen.blocks:
        passage = passage.as_it_is_in(tree)
        stretch = Stretch.of(passage.selection)
    return stretch, passage.quote[:_LONGEST_QUOTE]


def _returned(copy: WorkingCopy, thread: Comment, changes: Sequence[Change]) -> Stretch | None:
    """Returns where a thread that lost its passage finds it again among the words that have come
    back, or None.
    """
    if copy.anchored(thread.id):
        return None
    tree = copy.tree()
    if thread.lost_passage:
        passage = Quotation(*thread.lost_passage)
        stretch = Stretch.finding(passage, tree, _returned_with(passage.text, changes, tree))
        if stretch:
            return stretch
    with suppress(MissingTarget, AmbiguousTarget):
        return Stretch.quoting(thread.quote, tree, _returned_with(thread.quote, changes, tree))
    return None


def _returned_with(words: str, changes: Sequence[Change], tree: Node) -> list[int]:
    """Returns the indexes of the blocks whose change added an occurrence of these words."""

    def count(blocks: Sequence[Node]) -> int:
        text = "".join(part.text for block in blocks for part in block.walk())
        return "".join(text.split()).count("".join(words.split()))

    gains = (change for change in changes if count(change.after) > count(change.before))
    blocks = {block for change in gains for block in change.after}
    return [index for index, block in enumerate(tree.content) if block in blocks]


def _blocks(tree: Node, stretch: Stretch) -> tuple[Node, ...]:
    return tree.content[stretch.blocks.start : stretch.blocks.stop]
