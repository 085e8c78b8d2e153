"""Tools that read a document's past, which only its editors may see."""

from collections.abc import Sequence
from datetime import datetime

from pydantic import BaseModel, Field

from coscribe.documents.versions.service import CURRENT
from coscribe.documents.versions.views import VersionChange, VersionView
from coscribe.errors import WrongCall
from coscribe.storage.rights.readers import past_of
from coscribe.tools.declaring import Effect, OnDocument, Result, tool
from coscribe.tools.workspace import Workspace

_VERSIONS_SHOWN = 50
_MARKS = {"same": "{}", "removed": "[-{}-]", "added": "{{+{}+}}"}


class Past(Result):
    """A result that may hold text which has been deleted from its document."""

    document_id: str

    def sources(self) -> set[str]:
        return {past_of(self.document_id)}


class Version(BaseModel):
    version_id: str
    at: datetime
    name: str | None
    authors: list[str]


class VersionList(Past):
    versions: list[Version]
    total: int


@tool(Effect.READS)
async def list_versions(workspace: Workspace, given: OnDocument) -> VersionList:
    """List a document's named versions and its latest ones, with who wrote in each."""
    history = await workspace.services.versions.list_for(workspace.person, given.document_id)
    versions = [
        Version(
            version_id=view["id"],
            at=workspace.local(view["created_at"]),
            name=view["name"] or None,
            authors=view["authors"],
        )
        for number, view in enumerate(history["versions"])
        if number < _VERSIONS_SHOWN or view["name"]
    ]
    total = len(history["versions"])
    return VersionList(document_id=given.document_id, versions=versions, total=total)


class Since(OnDocument):
    since: datetime | None = Field(default=None, description="A date, or a date and a time.")
    version_id: str | None = Field(default=None, description="In place of since.")
    skip: int = Field(default=0, ge=0, description="How many changes to pass over.")


class Changes(Past):
    compared_with: datetime = Field(description="When the version that was compared was kept.")
    is_new: bool = Field(description="The document was made after the date that was asked for.")
    authors: list[str]
    changes: list[str]
    total: int


@tool(Effect.READS)
async def read_changes(workspace: Workspace, given: Since) -> Changes:
    """Tell what has changed in a document since a date or a version, and who wrote, though not
    who wrote which. It compares with the last version kept before that date. In each change,
    [-this-] was removed and {+this+} was added."""
    service = workspace.services.versions
    history = await service.list_for(workspace.person, given.document_id)
    versions = history["versions"]
    since = None if given.version_id else workspace.moment(given.since)
    place = _place_of(versions, since, given.version_id)
    version = versions[place]
    changes = (await service.compare(workspace.person, version["id"], CURRENT))["changes"]
    later = [author for newer in versions[:place] for author in newer["authors"]]
    return Changes(
        document_id=given.document_id,
        compared_with=workspace.local(version["created_at"]),
        is_new=since is not None and version["created_at"] > since,
        authors=sorted({*later, *history["authors_since"]}),
        changes=_first_few(changes[given.skip :], workspace.reading.whole_bytes),
        total=len(changes),
    )


def _place_of(
    versions: Sequence[VersionView], since: datetime | None, version_id: str | None
) -> int:
    """Returns where that version is in the list, or the last one before the date, or the first."""
    if since:
        earlier = (place for place, view in enumerate(versions) if view["created_at"] <= since)
        return next(earlier, len(versions) - 1)
    for place, view in enumerate(versions):
        if view["id"] == version_id:
            return place
    raise WrongCall.untranslated("Give since, or the version_id of one of its versions.")


def _first_few(changes: Sequence[VersionChange], room: int) -> list[str]:
    shown: list[str] = []
    for change in changes:
        lines = [
            f"{each['key']}: [-{each['before']}-]{{+{each['after']}+}}"
            for each in change.get("look", [])
        ]
        lines.append("".join(_MARKS[part["op"]].format(part["text"]) for part in change["diff"]))
        text = "\n".join(filter(None, lines))
        if len(text) > room:
            return shown or [f"{text[:room]}… (cut short)"]
        shown.append(text)
        room -= len(text)
    return shown
