"""What the model is told of the date, of the person, and of where they are working."""

from collections.abc import Sequence
from datetime import datetime, tzinfo

from coscribe.access.accounts import Actor
from coscribe.documents.service import DocumentView

_LANGUAGES = {"en": "English", "fr": "French"}
_MOST_FOLDERS = 40


def told_now(person: Actor, moment: datetime, zone: tzinfo, locale: str | None) -> str:
    local = moment.astimezone(zone)
    lines = [f"{local:%A %Y-%m-%d %H:%M}, time zone {zone}.", f"The person is {person.name}."]
    if locale:
        lines.append(f"Their interface is in {_LANGUAGES[locale]}.")
    return " ".join(lines)


def told_place(
    document: DocumentView | None, threads: int, project_id: str | None, folders: Sequence[str]
) -> str:
    lines = ["No document is open."]
    if document:
        lines = [f"Open document: {document['id']} ({document['title']}), as {document['role']}."]
    if threads:
        lines.append(f"Open threads of comments on it: {threads}.")
    if project_id:
        lines.append(f"Open project: {project_id}.")
    if folders:
        lines.append(f"Its folders: {', '.join(folders[:_MOST_FOLDERS])}.")
    return "\n".join(lines)
