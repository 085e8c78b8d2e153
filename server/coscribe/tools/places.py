"""The projects, folders, dates and people by which a model narrows a list or a search."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from pydantic import Field

from coscribe.access.permissions import Role
from coscribe.documents.names import checked_name
from coscribe.errors import WrongCall
from coscribe.storage import folders
from coscribe.storage.document_filters import Filters
from coscribe.storage.tables import Folder
from coscribe.storage.tables.title_keys import name_key
from coscribe.tools.declaring import Arguments
from coscribe.tools.workspace import Workspace

_SEPARATOR = "/"
_MOST_NAMED = 50


class Narrowed(Arguments):
    project_id: str | None = Field(default=None, description="A project's id.")
    everywhere: bool = Field(default=False, description="Look beyond the open project.")
    folder: str | None = Field(default=None, max_length=2000, description='As "2026/Minutes".')
    author: str | None = Field(default=None, max_length=200, description="Its creator's name.")
    tag: str | None = Field(default=None, max_length=100)
    changed_after: datetime | None = None
    changed_before: datetime | None = None
    skip: int = Field(default=0, ge=0, le=1_000_000, description="How many to pass over.")


class Narrowing(NamedTuple):
    project_id: str | None
    folder_id: str | None
    filters: Filters


async def narrowing(workspace: Workspace, given: Narrowed) -> Narrowing:
    project_id = given.project_id or (None if given.everywhere else workspace.project_id)
    filters = Filters(
        changed_after=workspace.moment(given.changed_after),
        changed_before=workspace.moment(given.changed_before),
        author=await _author_id(workspace, project_id, given.author) if given.author else None,
        tags=(given.tag,) if given.tag else (),
    )
    return Narrowing(project_id, await folder_id(workspace, project_id, given.folder), filters)


def paths_of(all_folders: Sequence[Folder]) -> dict[str, list[str]]:
    """Returns, by each folder's id, the names that lead to it from its project's top."""
    by_id = {folder.id: folder for folder in all_folders}

    def path(folder: Folder) -> list[str]:
        return [*path(by_id[folder.parent_id]), folder.name] if folder.parent_id else [folder.name]

    return {folder.id: path(folder) for folder in all_folders}


def spelt(path: Sequence[str]) -> str:
    return _SEPARATOR.join(path)


async def folder_id(workspace: Workspace, project_id: str | None, asked: str | None) -> str | None:
    """Returns the id of the project's folder at that path, or None if no path is asked for."""
    if not (asked or "").strip(f" {_SEPARATOR}"):
        return None
    if project_id is None:
        raise WrongCall.untranslated("Only a project has folders: give project_id too.")
    paths = await _paths(workspace, project_id)
    for found_id, path in paths.items():
        if _key(spelt(path)) == _key(asked or ""):
            return found_id
    known = ", ".join(map(spelt, list(paths.values())[:_MOST_NAMED])) or "none"
    raise WrongCall.untranslated(f"There is no such folder. The project's folders are: {known}.")


async def folder_names(workspace: Workspace, project_id: str, asked: str) -> list[str]:
    """Splits a path into names. That of an existing folder may itself hold a separator."""
    for path in (await _paths(workspace, project_id)).values():
        if _key(spelt(path)) == _key(asked):
            return path
    names = [checked_name(name) for name in asked.split(_SEPARATOR) if name.strip()]
    if len(names) > folders.DEEPEST:
        raise WrongCall.untranslated(f"Folders go {folders.DEEPEST} deep at most.")
    return names


async def _paths(workspace: Workspace, project_id: str) -> dict[str, list[str]]:
    await workspace.services.permissions.project(workspace.person, project_id, Role.VIEWER)
    workspace.note_source(project_id)
    return paths_of(await workspace.services.store.read(folders.of_projects, [project_id]))


def _key(path: str) -> list[str]:
    return [name_key(name.strip()) for name in path.split(_SEPARATOR) if name.strip()]


async def _author_id(workspace: Workspace, project_id: str | None, name: str) -> str:
    choices = await workspace.services.library.filter_choices(workspace.person, project_id)
    authors = choices["authors"]
    wanted = name_key(name.strip())
    named = [author for author in authors if name_key(author["name"]) == wanted]
    named = named or [author for author in authors if wanted in name_key(author["name"])]
    if len(named) == 1:
        return named[0]["id"]
    known = ", ".join(author["name"] for author in (named or authors)[:_MOST_NAMED])
    raise WrongCall.untranslated(f"Give the whole name of one author among: {known}.")
