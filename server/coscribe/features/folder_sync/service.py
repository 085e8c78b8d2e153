"""Keeps a project and a folder in step, in both directions."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from coscribe.access.accounts import Actor
from coscribe.access.permissions import Permissions, Role
from coscribe.errors import Conflict, WrongCall
from coscribe.features.folder_sync.contents import Contents
from coscribe.features.folder_sync.disk import Disk
from coscribe.features.folder_sync.places import Places
from coscribe.features.folder_sync.session import Line, Session, Side
from coscribe.features.folder_sync.state import FOLDER, State
from coscribe.features.projects.service import Projects
from coscribe.storage.rights import activity
from coscribe.storage.rights.activity import Action
from coscribe.storage.rights.subjects import Subject
from coscribe.storage.store import Store
from coscribe_document.tree import whole_characters


@dataclass(frozen=True, slots=True)
class SyncRequest:
    actor: Actor
    folder: Path
    project: str | None = None
    """Its name or id. The folder remembers it after the first sync."""
    is_dry: bool = False
    may_be_empty: bool = False
    """A folder with no note is filled from the project, and is not taken for their deletion."""
    prefer: Side | None = None


class FolderSync:
    def __init__(
        self,
        store: Store,
        permissions: Permissions,
        projects: Projects,
        places: Places,
        contents: Contents,
    ) -> None:
        self._store = store
        self._permissions = permissions
        self._projects = projects
        self._places = places
        self._contents = contents

    async def run(self, request: SyncRequest, report: Callable[[Line], None]) -> None:
        """Syncs once, and reports each change. A file that cannot be synced holds up no other."""
        disk = Disk(request.folder)
        state = State(disk.root, request.is_dry)
        is_empty = not disk.note_paths()
        if is_empty and not request.may_be_empty:
            fault = "holds no Markdown file" if disk.root.exists() else "does not exist"
            raise WrongCall.untranslated(
                f"{request.folder} {fault}, so nothing was done. "
                "To fill it from the project, add --init."
            )
        known_id = state.project_id()
        project_id = await self._project_id(request, known_id)
        session = Session(
            request.actor, project_id, disk, state, request.is_dry, request.prefer, report
        )
        with state.held(project_id):
            await self._read_folder(session)
            await self._places.look(session)
            if known_id is None and session.placed and not request.is_dry:
                project = Subject("project", project_id)
                await self._store.write(activity.record, request.actor.id, Action.EXPORTED, project)
            await self._places.follow_folder(session)
            await self._contents.to_project(session)
            await self._places.follow_project(session)
            await self._contents.to_folder(session)

    async def _project_id(self, request: SyncRequest, known_id: str | None) -> str:
        """Returns the id of a project that the actor may edit.

        A first sync makes the project if need be. A dry run then gets an id that none has.
        """
        visible = {
            each["id"]: each["name"] for each in await self._projects.list_for(request.actor)
        }
        wanted = (request.project or known_id or "").casefold()
        named = [key for key, name in visible.items() if wanted in (key, name.casefold())]
        if not wanted:
            raise WrongCall.untranslated("The first sync of a folder needs --project.")
        if known_id and known_id not in named:
            raise WrongCall.untranslated(
                f"{request.folder} is synced with another project, or with one that this account "
                f"cannot open in this store. To start anew, delete its {FOLDER} folder."
            )
        if not named and request.is_dry:
            return "new"
        project_id = known_id or await self._projects.named(request.actor, request.project or "")
        await self._permissions.project(request.actor, project_id, Role.EDITOR)
        return project_id

    async def _read_folder(self, session: Session) -> None:
        """Reads the notes and the records. A document whose file is unreadable is left alone."""
        paths = session.disk.note_paths()
        for record in session.state.records():
            await self._contents.recover(session, record)
            if record.base and paths:
                session.records[record.id] = record
            else:
                session.forget(record)
        ids = {record.path: record.id for record in session.records.values()}
        for path in paths:
            with session.attempt(whole_characters(path), ids.get(path, "")):
                if whole_characters(path) != path:
                    raise Conflict.untranslated("Its name is not in UTF-8: rename it.")
                session.notes[path] = session.disk.note(path)
