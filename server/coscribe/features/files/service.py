"""Keeping, listing, changing and reading files, under the rights of their project."""

from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from pathlib import PurePosixPath

from coscribe.access.accounts import Actor
from coscribe.access.permissions import Permissions, Role
from coscribe.documents.service import Place
from coscribe.errors import Forbidden, NotFound
from coscribe.features.files import media_types, queries
from coscribe.features.files.names import checked_file_name, folder_names, uploaded_name
from coscribe.features.files.serving import Content
from coscribe.features.files.views import FilePage, FileView, cursor_after, file_view, position_of
from coscribe.features.images import cleaning
from coscribe.features.links.service import Links
from coscribe.jobs.workers import in_worker
from coscribe.storage import folders
from coscribe.storage.files import contents, records, trash
from coscribe.storage.files.records import Wanted
from coscribe.storage.rights import grants
from coscribe.storage.store import Store
from coscribe.storage.tables import KeptFile
from coscribe_document.errors import TooLarge
from coscribe_document.limits import MAX_FILE_BYTES

ReaderCheck = Callable[[], Awaitable[Actor]]
"""Returns who asked for a download, and raises once their session, token or link has ended."""


class Files:
    def __init__(self, store: Store, permissions: Permissions, links: Links) -> None:
        self._store = store
        self._permissions = permissions
        self._links = links

    async def add(
        self,
        actor: Actor,
        project_id: str,
        sent_name: str,
        data: bytes,
        folder_id: str | None = None,
        subfolders: str = "",
    ) -> FileView:
        """Keeps the bytes as they are. `subfolders` is a path to follow or make from the folder."""
        await self._permissions.project(actor, project_id, Role.EDITOR)
        await self._store.read(folders.require_in, project_id, folder_id)
        file = await new_file(actor, Place(project_id, folder_id), sent_name, data)
        # The wait for a worker may have been long.
        await self._permissions.project(actor, project_id, Role.EDITOR)
        await self._store.write(queries.add, file, folder_names(subfolders), data)
        await self._links.connect_kept(actor, project_id, file.name)
        return await self.get(actor, file.id)

    async def get(self, actor: Actor, file_id: str) -> FileView:
        return file_view(actor, await self._store.read(records.one, actor.who, file_id))

    async def page(self, actor: Actor, wanted: Wanted, cursor: str | None, limit: int) -> FilePage:
        if wanted.project_id:
            await self._permissions.project(actor, wanted.project_id, Role.VIEWER)
        after = position_of(cursor) if cursor else None
        found = await self._store.read(records.page, actor.who, wanted, after, limit + 1)
        shown = found[:limit]
        return FilePage(
            files=[file_view(actor, listed) for listed in shown],
            next=cursor_after(shown[-1]) if len(found) > limit else None,
        )

    async def change(
        self, actor: Actor, file_id: str, values: Mapping[str, str | None]
    ) -> FileView:
        """Renames or moves a file: `values` holds any of `name`, `project_id` and `folder_id`."""
        file = await self._store.read(records.get, file_id)
        await self._permissions.file(actor, file_id, Role.EDITOR)
        name = checked_file_name(values["name"] or "") if "name" in values else None
        place = None
        if "project_id" in values or "folder_id" in values:
            place = Place(values.get("project_id", file.project_id), values.get("folder_id"))
            await self._require_move(actor, file, place)
        await self._store.write(queries.change, actor.id, file, name, place)
        return await self.get(actor, file_id)

    async def put_in_trash(self, actor: Actor, file_id: str) -> None:
        await self._permissions.file(actor, file_id, Role.OWNER)
        await self._store.write(trash.put, actor.id, file_id)

    async def content(self, actor: Actor, file_id: str, check_reader: ReaderCheck) -> Content:
        """Returns the file as it was uploaded. The reader's right is checked before each part."""
        file = await self._readable(actor, file_id)
        return Content(file.name, file.media_type, file.size, self._parts(file, check_reader))

    async def picture(self, actor: Actor, file_id: str, check_reader: ReaderCheck) -> Content:
        """Returns an image in a format that browsers draw: as it is, or else as a smaller copy."""
        file = await self._readable(actor, file_id)
        if media_types.preview_of(file.media_type) != "image":
            raise NotFound("file_is_no_image", "This file is not an image.")
        if file.media_type in media_types.DRAWN_BY_BROWSERS:
            return await self.content(actor, file_id, check_reader)
        original = await self._store.read(contents.whole, file_id)
        data, suffix = await in_worker(cleaning.clean, original)
        await self._permissions.file(await check_reader(), file_id, Role.VIEWER)
        name = f"{PurePosixPath(file.name).stem}.{suffix}"
        return Content(name, f"image/{suffix}", len(data), _in_one_part(data))

    async def _readable(self, actor: Actor, file_id: str) -> KeptFile:
        await self._permissions.file(actor, file_id, Role.VIEWER)
        return await self._store.read(records.get, file_id)

    async def _parts(self, file: KeptFile, check_reader: ReaderCheck) -> AsyncIterator[bytes]:
        for number in contents.part_numbers(file):
            await self._permissions.file(await check_reader(), file.id, Role.VIEWER)
            yield await self._store.read(contents.part, file.id, number)

    async def _require_move(self, actor: Actor, file: KeptFile, place: Place) -> None:
        """Only a project's owner takes a file out, and only its editors put one in a folder."""
        if file.project_id and place.project_id != file.project_id:
            roles = await self._store.read(grants.project_roles, actor.who)
            if roles.get(file.project_id) != Role.OWNER:
                raise Forbidden(
                    "file_belongs_to_project",
                    "This file belongs to its project: only an owner of the project can take it "
                    "out. You can download it.",
                )
        if place.project_id is not None:
            await self._permissions.project(actor, place.project_id, Role.EDITOR)


async def new_file(actor: Actor, place: Place, sent_name: str, data: bytes) -> KeptFile:
    """Returns the row of an upload, which is not stored yet. The caller checks access."""
    name = uploaded_name(sent_name)
    if len(data) > MAX_FILE_BYTES:
        raise TooLarge(
            "file_too_large",
            "{name} is over {megabytes} MB.",
            name=name,
            megabytes=MAX_FILE_BYTES // 1_000_000,
        )
    return KeptFile(
        owner_id=actor.id,
        project_id=place.project_id,
        folder_id=place.folder_id,
        name=name,
        size=len(data),
        media_type=await in_worker(media_types.media_type_of, data),
    )


async def _in_one_part(data: bytes) -> AsyncIterator[bytes]:
    yield data
