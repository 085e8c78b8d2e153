"""Queries on all of a file but its bytes: its name, its place and whose it is."""

import re
from collections.abc import Collection
from typing import NamedTuple
from unicodedata import combining, normalize

from sqlalchemy import ColumnElement, false, literal, tuple_
from sqlmodel import Session, col, func, or_, select, update

from coscribe.errors import NotFound
from coscribe.storage import folders
from coscribe.storage.accounts import NOBODY
from coscribe.storage.document_filters import NO_FILTERS, Filters
from coscribe.storage.rights import activity, belongings, grants
from coscribe.storage.rights.activity import Action
from coscribe.storage.tables import Account, KeptFile, Project, now
from coscribe_document.causes import explain

ABSENT = explain("no_such_file", "There is no such file, or it is not shared with you.")
_DIGITS_SORTED = 10
_LONGEST_SORT_KEY = 300
"""PostgreSQL limits the size of an indexed value."""
_BETWEEN_WORDS = re.compile(r"""[\s"“”„«»'’]+""")


class Listed(NamedTuple):
    file: KeptFile
    uploader: str
    project: Project | None
    role: str


class Position(NamedTuple):
    """Where a file stands in a list. It keeps its meaning once that file has gone."""

    sort_key: str
    id: str


class Wanted(NamedTuple):
    """Which files a list holds. With no project, they are the asker's personal ones."""

    project_id: str | None
    folder_id: str | None = None
    deep: bool = False
    """It also holds those of the folders below or, with no project, of the asker's projects."""
    words: str = ""
    """Each is somewhere in the name, whatever its case and accents."""
    filters: Filters = NO_FILTERS


def get(session: Session, file_id: str) -> KeptFile:
    if found := session.get(KeptFile, file_id):
        return found
    raise NotFound.of(ABSENT)


def role(session: Session, file_id: str, who: grants.Who) -> str | None:
    """Returns the asker's role. A file has no grant of its own, and none in the trash is open."""
    file = session.get(KeptFile, file_id)
    if file is None or file.trashed_at:
        return None
    return belongings.rights_of(session, who).role_on(file)


def one(session: Session, who: grants.Who, file_id: str) -> Listed:
    """Returns the file as the asker sees it, and raises NotFound if they may not.

    Only someone who could open it otherwise is told that it is in the trash.
    """
    for found in _listed(session, who, [col(KeptFile.id) == file_id], 1):
        return found
    file = session.get(KeptFile, file_id)
    if file and file.trashed_at and belongings.rights_of(session, who).role_on(file):
        raise NotFound("file_in_trash", "This file is in the trash.")
    raise NotFound.of(ABSENT)


def page(
    session: Session, who: grants.Who, wanted: Wanted, after: Position | None, most: int
) -> list[Listed]:
    """Lists files by name. A page of one folder costs the same however many that folder holds."""
    conditions = [*_in_place(session, who, wanted), *_meeting(wanted.filters, who)]
    for word in filter(None, _BETWEEN_WORDS.split(_plain(wanted.words))):
        conditions.append(col(KeptFile.search_key).contains(word, autoescape=True))
    if after:
        position = tuple_(col(KeptFile.sort_key), col(KeptFile.id))
        conditions.append(position > tuple_(literal(after.sort_key), literal(after.id)))
    return _listed(session, who, conditions, most)


def of_project(session: Session, project_id: str) -> list[KeptFile]:
    """Lists the files in all its folders, by name. Those in the trash are left out."""
    query = select(KeptFile).filter_by(project_id=project_id, trashed_at=None)
    return list(session.exec(query.order_by(KeptFile.sort_key, KeptFile.id)))


def counts_by_folder(session: Session, project_ids: Collection[str]) -> dict[str | None, int]:
    """Counts the files that lie right in each folder of those projects, by the folder's id."""
    query = select(col(KeptFile.folder_id), func.count()).group_by(col(KeptFile.folder_id))
    is_listed = (col(KeptFile.project_id).in_(project_ids), col(KeptFile.trashed_at).is_(None))
    return dict(session.exec(query.where(*is_listed)).all())


def set_name(file: KeptFile, name: str) -> None:
    file.name = name
    file.search_key = _plain(name)
    padded = re.sub(r"\d+", lambda number: number[0].zfill(_DIGITS_SORTED), file.search_key)
    file.sort_key = padded[:_LONGEST_SORT_KEY]


def move(
    session: Session, actor_id: str, file: KeptFile, project_id: str | None, folder_id: str | None
) -> None:
    """Moves the file. One that leaves every project becomes the actor's own."""
    folders.require_in(session, project_id, folder_id)
    file.folder_id = folder_id
    if file.project_id == project_id:
        return
    if file.project_id:
        record(session, actor_id, Action.MOVED_OUT, file)
    file.project_id = project_id
    if project_id:
        record(session, actor_id, Action.MOVED_IN, file)
    else:
        file.owner_id = actor_id


def release(session: Session, project_id: str, account_id: str) -> None:
    """Takes every file out of the project, and makes it that account's own."""
    inside = update(KeptFile).filter_by(project_id=project_id)
    session.exec(inside.values(owner_id=account_id, project_id=None, folder_id=None))


def disown(session: Session, account_id: str) -> None:
    """Passes an account's files to `NOBODY`, who must exist, so that the account can be deleted.

    Projects keep theirs. Its personal files go to the trash, to be erased in steps.
    """
    personal = update(KeptFile).where(belongings.personal(KeptFile, account_id))
    session.exec(personal.values(trashed_at=now()))
    session.exec(update(KeptFile).filter_by(owner_id=account_id).values(owner_id=NOBODY))


def record(session: Session, actor_id: str, action: Action, file: KeptFile) -> None:
    """Adds a line about the file to the log of activity."""
    activity.record(session, actor_id, action, activity.item_for(file))


def _in_place(session: Session, who: grants.Who, wanted: Wanted) -> list[ColumnElement[bool]]:
    project = col(KeptFile.project_id)
    folder = col(KeptFile.folder_id)
    if wanted.project_id is None:
        own = belongings.personal(KeptFile, who.id)
        if wanted.deep:
            return [or_(own, project.in_(grants.project_roles(session, who)))]
        return [own, folder.is_(None)]
    folders.require_in(session, wanted.project_id, wanted.folder_id)
    in_project = project == wanted.project_id
    if not wanted.deep:
        return [in_project, folder == wanted.folder_id]
    if wanted.folder_id is None:
        return [in_project]
    return [in_project, folder.in_(folders.below(session, wanted.project_id, wanted.folder_id))]


def _meeting(filters: Filters, who: grants.Who) -> list[ColumnElement[bool]]:
    """A file has no tag and no template, and last changed when it came. A guest sees no author."""
    if filters.tags or filters.template or filters.kind not in (None, "file"):
        return [false()]
    came = col(KeptFile.created_at)
    tests = [came >= start for start in (filters.changed_after, filters.created_after) if start]
    tests += [came < end for end in (filters.changed_before, filters.created_before) if end]
    if filters.author:
        tests.append(false() if who.links else col(KeptFile.owner_id) == filters.author)
    return tests


def _listed(
    session: Session, who: grants.Who, conditions: list[ColumnElement[bool]], most: int
) -> list[Listed]:
    query = (
        select(KeptFile, Account.name, Project)
        .join(Account, col(Account.id) == KeptFile.owner_id)
        .outerjoin(Project, col(Project.id) == KeptFile.project_id)
        .where(col(KeptFile.trashed_at).is_(None), *conditions)
        .order_by(KeptFile.sort_key, KeptFile.id)
        .limit(most)
    )
    held = belongings.rights_of(session, who)
    return [
        Listed(file, uploader, project, role)
        for file, uploader, project in session.exec(query)
        if (role := held.role_on(file))
    ]


def _plain(text: str) -> str:
    letters = normalize("NFD", text.casefold().replace("œ", "oe"))
    return "".join(letter for letter in letters if not combining(letter))
