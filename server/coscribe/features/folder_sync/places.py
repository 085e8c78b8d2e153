"""The part of a sync that adds, moves and removes files and documents, and pairs them."""

import posixpath
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from unicodedata import normalize

from coscribe.access.permissions import Permissions, Role
from coscribe.documents.edits import Edits
from coscribe.documents.files import File
from coscribe.documents.names import tidy_name
from coscribe.documents.service import Place
from coscribe.errors import Conflict
from coscribe.features.exports.folders import Outgoing
from coscribe.features.folder_sync import queries, texts
from coscribe.features.folder_sync.folder_moves import FileMove, after_move, renamed_folders
from coscribe.features.folder_sync.session import Outcome, Session
from coscribe.features.folder_sync.state import Base, Record
from coscribe.features.imports.placing import about_folders
from coscribe.features.imports.service import Imports
from coscribe.features.links.paths import known_kept_paths
from coscribe.features.links.service import Links
from coscribe.features.trash.service import Trash
from coscribe.storage import documents, folders
from coscribe.storage.linking import document_files
from coscribe.storage.store import Store
from coscribe_document.editing.merge import EditConflict
from coscribe_document.links import path_key


class Places:
    def __init__(
        self,
        store: Store,
        permissions: Permissions,
        edits: Edits,
        links: Links,
        imports: Imports,
        trash: Trash,
        outgoing: Outgoing,
    ) -> None:
        self._store = store
        self._permissions = permissions
        self._edits = edits
        self._links = links
        self._imports = imports
        self._trash = trash
        self._outgoing = outgoing

    async def look(self, session: Session) -> None:
        """Reads which documents the project has now, and where it would put their files."""
        located = await self._store.read(document_files.in_project, session.project_id)
        session.located = {each.document.id: each for each in located}
        session.placed = await self._links.paths(located)
        kept = await self._store.read(document_files.kept_in_project, session.project_id)
        session.kept = known_kept_paths(kept)

    async def follow_folder(self, session: Session) -> None:
        """Brings the folder's new, moved and deleted files to the project.

        It also removes the files of documents that have left the project. Afterwards, each record
        that is not left alone has a document and a note.
        """
        known = {record.path for record in session.records.values()}
        new = {path: note.text for path, note in session.notes.items() if path not in known}
        gone = {
            record.path: record.base.text
            for record in session.active()
            if record.base and record.path not in session.notes
        }
        moves = texts.renamings(gone, new)
        fresh = [path for path in new if path not in moves.values()]
        with session.attempt("."):
            await self._move_folders(session, moves)
        placed_anew = []
        for record in session.active():
            former = record.path
            record.path = moves.get(former, former)
            with session.attempt(record.path, record.id):
                if record.id not in session.placed:
                    fresh += self._remove_file(session, record)
                elif record.path not in session.notes:
                    await self._trash_document(session, record)
                elif record.path != former and await self._move_document(session, record, former):
                    placed_anew.append(record)
            if record.id in session.left_alone:
                record.path = former  # As it is in the saved state.
        made = []
        for path in await self._pair(session, fresh):
            with session.attempt(path):
                made += await self._add_document(session, path)
        if not session.is_dry:
            await self.look(session)
            arrived = [record.id for record in made]
            await self._links.connect_on_disk(
                session.actor, session.project_id, arrived, session.paths()
            )
        for record in [*placed_anew, *made]:
            if record.id in session.placed:
                record.placed = session.placed[record.id].markdown
                session.state.save(record)
        session.left_alone |= session.records.keys() - session.placed.keys()

    async def follow_project(self, session: Session) -> None:
        """Moves the files of moved or renamed documents, and gives each new document a path."""
        if not session.is_dry:
            await self.look(session)
        session.left_alone |= session.records.keys() - session.placed.keys()
        moving = [
            each for each in session.active() if session.placed[each.id].markdown != each.placed
        ]
        origins = {record.id: record.path for record in moving}
        wanted = {path_key(session.placed[record.id].markdown): record.id for record in moving}
        for record in moving:
            # Two files may exchange their names.
            if wanted.get(path_key(record.path), record.id) != record.id:
                stem, suffix = posixpath.splitext(record.path)
                with session.attempt(record.path, record.id):
                    self._move_file(session, record, f"{stem} {record.id}{suffix}")
        for record in filter(lambda each: each.id not in session.left_alone, moving):
            with session.attempt(record.path, record.id):
                self._move_file(session, record, session.placed[record.id].markdown)
                record.placed = session.placed[record.id].markdown
                session.state.save(record)
                if record.path != origins[record.id]:
                    session.say(Outcome.IN_FOLDER, record.path, f"moved from {origins[record.id]}")
        for document_id, (path, _) in session.placed.items():
            if document_id not in session.records and document_id not in session.left_alone:
                with session.attempt(path, document_id):
                    _require_free(session, path)
                    own = session.disk.spelling(path)
                    session.records[document_id] = Record(id=document_id, path=own, placed=path)

    async def _move_folders(self, session: Session, moves: Mapping[str, str]) -> None:
        """Renames each folder that was renamed on disk, with its files and its new documents."""
        if not moves:
            return
        in_place = [
            record
            for record in session.records.values()
            if record.id in session.placed and session.placed[record.id].markdown == record.placed
        ]
        files = [
            FileMove(
                session.located[record.id].folders, record.path, moves.get(record.path, record.path)
            )
            for record in in_place
            if record.path in moves or record.path in session.notes
        ]
        paths = await self._store.read(folders.paths, [session.project_id])
        ids = {names: folder_id for folder_id, names in paths.items() if folder_id}
        for names, target in renamed_folders(files, session.disk.has_folder).items():
            moved = after_move(paths, ids[names], target) if names in ids else None
            if moved is None:
                continue
            if not session.is_dry:
                await self._store.write(queries.move_folder, ids[names], target)
            session.say(
                Outcome.IN_PROJECT, "/".join(target) + "/", f"moved from {'/'.join(names)}/"
            )
            paths = moved
        for key, each in session.located.items():
            session.located[key] = each._replace(folders=paths.get(each.document.folder_id, ()))
        session.placed = await self._links.paths(list(session.located.values()))
        for record in in_place:
            if record.path in moves:
                record.placed = session.placed[record.id].markdown

    def _remove_file(self, session: Session, record: Record) -> list[str]:
        """Removes the file of a document that has gone. Returns its path if it is to be new."""
        note = session.notes.get(record.path)
        if note and record.base and note.text != record.base.text:
            if session.prefer is None:
                raise EditConflict.untranslated(
                    "It has changed, and its document is in the trash or has left the project."
                )
            if session.prefer == "folder":
                session.forget(record)
                return [record.path]
        if note:
            if not session.is_dry:
                session.disk.move(record.path, session.state.aside(record.path))
            del session.notes[record.path]
            session.say(Outcome.IN_FOLDER, record.path, "removed")
        session.forget(record)
        return []

    async def _trash_document(self, session: Session, record: Record) -> None:
        assert record.base
        if not session.disk.is_free(record.path):
            raise Conflict.untranslated("It is no longer an ordinary file.")
        tree = await self._edits.tree(session.actor, record.id)
        address = session.addressing(record, session.directory())
        bases = (record.base, texts.base_of(record.base.text, address, record.base.sources))
        renamed = (await self._outgoing.load(session.actor, record.id)).filing.renamed
        present = partial(texts.with_present_headings, record.id, renamed)
        if not any(texts.is_same(present(texts.tree_of(base)), present(tree)) for base in bases):
            if session.prefer is None:
                raise EditConflict.untranslated("It was deleted, and its document has changed.")
            if session.prefer == "project":
                session.forget(record)
                return
        await self._permissions.require(session.actor, record.id, Role.OWNER)
        if not session.is_dry:
            await self._trash.put(session.actor, record.id)
        session.forget(record)
        del session.placed[record.id]
        session.say(Outcome.IN_PROJECT, record.path, "put in the trash")

    async def _move_document(self, session: Session, record: Record, former: str) -> bool:
        """Moves the document as its file was moved. Returns False if the project's move wins."""
        placed = session.placed[record.id].markdown
        path = normalize("NFC", record.path)
        if placed == path:
            return True
        if placed != record.placed:
            if session.prefer is None:
                raise EditConflict.untranslated(
                    f"It was moved from {former}, and its document was moved to {placed}."
                )
            if session.prefer == "project":
                return False
        folder, name = posixpath.split(path)
        names = [tidy_name(each) for each in folder.split("/") if each]
        if not session.is_dry:
            await self._store.write(
                queries.move,
                record.id,
                None if folder == posixpath.dirname(placed) else names,
                None if name == posixpath.basename(placed) else name,
            )
        session.say(Outcome.IN_PROJECT, record.path, f"moved from {former}")
        if not session.is_dry and folder != posixpath.dirname(placed):
            for located in await self._store.read(document_files.among, [record.id]):
                for notice in about_folders(path.split("/")[:-1], located.folders):
                    session.say(Outcome.WARNING, record.path, notice.message)
        return True

    async def _pair(self, session: Session, paths: list[str]) -> list[str]:
        """Pairs new files with documents that have none, and returns the files that are left.

        A file belongs to the document at its path, or to the one that was imported from it.
        """
        left = dict.fromkeys(paths)
        directory = session.directory()
        for document_id, (placed, _) in session.placed.items():
            if document_id in session.records or not left:
                continue
            source = await self._store.read(documents.source, document_id)
            name = session.located[document_id].file_name
            here = [path for path in left if path_key(path) == path_key(placed)]
            imported = [
                path
                for path in left
                if session.notes[path].text == source
                and normalize("NFC", posixpath.basename(path)) == name
                and (path in here or path_key(path) not in _paths_in_project(session))
            ]
            path = next(iter([each for each in here if each in imported] or imported or here), None)
            if path is None:
                continue
            del left[path]
            text = session.notes[path].text
            record = Record(id=document_id, path=path, placed=placed)
            session.records[document_id] = record
            if text == source:
                record.base = texts.base_of(text, partial(directory.address, path), {})
        return list(left)

    async def _add_document(self, session: Session, path: str) -> list[Record]:
        """Imports the file, and returns its record unless nothing was stored."""
        if session.is_dry:
            session.say(Outcome.IN_PROJECT, path, "added")
            return []
        file = File(session.disk.file(path), Path(path), (session.disk.root,))
        outcome = await self._imports.add_from_disk(session.actor, file, Place(session.project_id))
        document = outcome.report()
        source = await self._store.read(documents.source, document["id"])
        record = Record(id=document["id"], path=path, placed=path, base=Base(text=source or ""))
        session.records[record.id] = record
        session.say(Outcome.IN_PROJECT, path, "added")
        for notice in document["warnings"]:
            if notice.code != "image_not_kept":  # The images are reported at every sync.
                session.say(Outcome.WARNING, path, notice.message)
        return [record]

    def _move_file(self, session: Session, record: Record, path: str) -> None:
        if normalize("NFC", record.path) == path:
            return
        _require_free(session, path, record.path)
        if not session.is_dry:
            session.disk.move(record.path, session.disk.file(path))
        note = session.notes.pop(record.path)
        record.path = session.disk.spelling(path)
        session.notes[record.path] = note
        session.state.save(record)


def _paths_in_project(session: Session) -> set[str]:
    return {path_key(path.markdown) for path in session.placed.values()}


def _require_free(session: Session, path: str, but_for: str | None = None) -> None:
    # A dry run has moved and removed files in `notes` alone.
    is_free = path not in session.notes if session.is_dry else session.disk.is_free(path, but_for)
    # A record that is left alone keeps its path, though its file may have gone.
    held = (record.path for record in session.records.values() if record.id in session.left_alone)
    if not is_free or path_key(path) in map(path_key, held):
        raise EditConflict.untranslated(f"Another file is at {path}: rename one of the two.")
