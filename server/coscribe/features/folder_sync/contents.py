"""The part of a sync that carries text and images between a file and its document."""

import shutil
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from coscribe.documents.drafts import NoChange
from coscribe.documents.edits import SOURCE, EditRequest, Edits
from coscribe.documents.files import write_atomically
from coscribe.documents.filing import FilePath, Filing, encoded
from coscribe.documents.seeds import pack, unpack
from coscribe.documents.versions import queries as versions
from coscribe.errors import Conflict
from coscribe.features.exports.folders import Outgoing, OutputFolder
from coscribe.features.folder_sync import images, queries, texts
from coscribe.features.folder_sync.session import Outcome, Session
from coscribe.features.folder_sync.state import FOLDER, Base, Record
from coscribe.features.links.paths import Directory
from coscribe.storage import edits, log
from coscribe.storage.store import Store
from coscribe.storage.tables import new_id
from coscribe_document.editing.merge import EditConflict
from coscribe_document.links import Spellings, file_address, spellings_of
from coscribe_document.markdown import read_markdown
from coscribe_document.tree import Node
from coscribe_exporters.export import image_sources


class Contents:
    def __init__(self, store: Store, edits: Edits, outgoing: Outgoing) -> None:
        self._store = store
        self._edits = edits
        self._outgoing = outgoing

    async def recover(self, session: Session, record: Record) -> None:
        """Finds out whether the change that a sync had announced before it died was made."""
        if record.edit_id:
            was_made = await self._store.read(edits.get, record.edit_id) is not None
            session.state.settle(record, was_made)
        elif record.next_base:
            session.state.settle(record, not session.state.staged(record).exists())

    async def to_project(self, session: Session) -> None:
        """Merges the changes of each file into its document, as one edit."""
        directory = session.directory()
        for record in session.active():
            with session.attempt(record.path, record.id):
                try:
                    await self._send(session, record, directory)
                except EditConflict:
                    await self._show_conflict(session, record, directory)
                    raise

    async def to_folder(self, session: Session) -> None:
        """Writes each document whose file would differ."""
        folder = _output_folder(session)
        directory = session.directory()
        for record in session.active():
            with session.attempt(record.path, record.id):
                await self._receive(session, record, folder, directory)

    async def _send(self, session: Session, record: Record, directory: Directory) -> None:
        note = session.notes[record.path]
        old = record.base
        is_older = session.located[record.id].document.seq < record.seq
        address = session.addressing(record, directory)
        new = texts.base_of(note.text, address, old.sources if old else {})
        if old is None or is_older:
            base = None
        elif note.text == old.text:
            # Its links are read now, while the files that they name are still in their places.
            record.base = new
            await self._send_images(session, record)
            return
        else:
            texts.require_settled(old.text, note.text)
            texts.require_whole(old.text, note.text)
            base = texts.tree_of(texts.base_of(old.text, address, old.sources))
        file = texts.tree_of(new)
        await self._send_images(session, record)
        renamed = (await self._outgoing.load(session.actor, record.id)).filing.renamed
        present = partial(texts.with_present_headings, record.id, renamed)
        if base is not None:
            base = await self._base_to_merge_from(session, record, base, file, present)

        def draft(document: Node) -> Node:
            try:
                return _merged(base, file, document, present)
            except EditConflict:
                if session.prefer is None:
                    raise
                if session.prefer == "folder":
                    return file
                if not session.is_dry:
                    write_atomically(session.state.aside(record.path), note.data)
                return document

        await self._edit(session, record, new, draft)
        record.seq = 0 if is_older else record.seq

    async def _base_to_merge_from(
        self,
        session: Session,
        record: Record,
        base: Node,
        file: Node,
        present: Callable[[Node], Node],
    ) -> Node:
        """Returns `base`, or the file itself if another working copy has already synced its text.

        Such a text may have been pulled, or put back on purpose. Nothing tells which, so it is
        reported, and it is kept aside if the document's text is to replace it.
        """
        later = await self._store.read(queries.synced_after, record.id, record.seq)
        if not texts.is_among(present(file), (present(unpack(tree)) for tree in later)):
            return base
        document = present(await self._edits.tree(session.actor, record.id))
        if texts.is_same(present(file), document):
            return base
        doubt = "Another working copy synced this text, and the document has changed since."
        if texts.is_same(present(base), document):
            session.say(Outcome.WARNING, record.path, f"{doubt} The file's text is put back.")
            return base
        if not session.is_dry:
            write_atomically(session.state.aside(record.path), session.notes[record.path].data)
        words = f"{doubt} The file's text is kept in {FOLDER}/removed/."
        session.say(Outcome.WARNING, record.path, words)
        return file

    async def _send_images(self, session: Session, record: Record) -> None:
        sources = image_sources(read_markdown(session.notes[record.path].text).tree)
        await images.send(session, self._store, record, sources)

    async def _edit(
        self, session: Session, record: Record, base: Base, draft: Callable[[Node], Node]
    ) -> None:
        """Makes the edit, after which `base` is what the file and the document have both held."""
        if session.is_dry:
            before = await self._edits.tree(session.actor, record.id)
            session.foreseen[record.id] = draft(before)
            record.base = base
            if session.foreseen[record.id] != before:
                session.say(Outcome.IN_PROJECT, record.path, "changed")
            return
        request = EditRequest(session.actor, record.id, SOURCE, edit_id=new_id())
        session.state.announce(record, base, request.edit_id)
        with suppress(NoChange):
            await self._edits.make(request, lambda page: draft(page.tree))
            session.say(Outcome.IN_PROJECT, record.path, "changed")
        session.state.settle(record, was_made=True)

    async def _receive(
        self, session: Session, record: Record, folder: OutputFolder, directory: Directory
    ) -> None:
        seq = await self._head(record)
        stored = await self._outgoing.load(session.actor, record.id, folder)
        tree = session.foreseen.get(record.id) or stored.read().tree
        is_news = 0 < record.seq < seq
        if is_news and not session.is_dry and seq == await self._head(record):
            # Another working copy will know this text by its version.
            await self._store.write(versions.keep_synced, record.id, (seq, pack(tree)))
        note = session.notes.get(record.path)
        filing = replace(stored.filing, paths=folder.paths)
        if note:
            spellings = _spellings(note.text, session.addressing(record, directory), filing)
            filing = replace(filing, spellings=spellings)
        moved = images.receive(session, record, stored, image_sources(tree))
        base = texts.written(record.id, tree, filing, note.text if note else stored.source, moved)
        record.seq = seq
        if note and note.text == base.text:
            record.base = base
            session.state.save(record)
            return
        if not session.is_dry:
            data = encoded(base.text, note.encoding if note else filing.encoding)
            _replace_file(session, record, base, data)
        session.say(Outcome.IN_FOLDER, record.path, "changed" if note else "added")

    async def _head(self, record: Record) -> int:
        return (await self._store.read(log.heads, [record.id])).get(record.id, 0)

    async def _show_conflict(self, session: Session, record: Record, directory: Directory) -> None:
        stored = await self._outgoing.load(session.actor, record.id)
        text = session.notes[record.path].text
        spellings = _spellings(text, session.addressing(record, directory), stored.filing)
        filing = replace(stored.filing, spellings=spellings, paths=_output_folder(session).paths)
        theirs = texts.written(record.id, stored.read().tree, filing, text, {})
        session.state.show_conflict(record.path, theirs.text)


def _merged(base: Node | None, file: Node, document: Node, present: Callable[[Node], Node]) -> Node:
    """Merges the file into the document. `present` gives links the present names of headings."""
    if base == file:
        return document
    if base is None:
        if texts.is_same(present(file), present(document)):
            return document
        raise EditConflict.untranslated(
            "It differs from its document, and no earlier sync tells which of the two changed."
        )
    with suppress(EditConflict):  # If it can, the merge leaves the document's links as they are.
        return texts.merged(base, file, document)
    try:
        return texts.merged(present(base), present(file), present(document))
    except EditConflict as conflict:
        quote = conflict.cause and conflict.cause["parameters"].get("text")
        near = f' near "{quote:.60}"' if quote else ""
        raise EditConflict.untranslated(f"It and its document have both changed{near}.") from None


def _spellings(text: str, address: texts.Address, stored: Filing) -> Spellings:
    """Returns how a note writes its links. One to a kept file that has moved stays as it was."""
    to_kept = {href: written for href, written in stored.spellings.items() if file_address(href)}
    return to_kept | spellings_of(read_markdown(text).tree, address)


def _output_folder(session: Session) -> OutputFolder:
    records = (record for record in session.records.values() if record.id in session.placed)
    return OutputFolder({record.id: FilePath(record.path, record.path) for record in records})


def _replace_file(session: Session, record: Record, base: Base, data: bytes) -> None:
    """Gives the file that text in one step, unless it has changed since it was read."""
    note = session.notes.get(record.path)
    file = session.disk.file(record.path)
    staged = session.state.staged(record)
    write_atomically(staged, data)
    session.state.announce(record, base)
    if session.disk.read(record.path) != (note.data if note else None):
        session.state.settle(record, was_made=False)
        raise Conflict.untranslated("It changed during the sync, and was left alone: sync again.")
    if note:
        shutil.copymode(file, staged)
    file.parent.mkdir(parents=True, exist_ok=True)
    staged.replace(file)
    session.state.settle(record, was_made=True)
