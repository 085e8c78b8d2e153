"""Puts a file's document in its folders, and says when it will not come back at the same path."""

from collections.abc import Sequence
from unicodedata import normalize

from coscribe.documents.filing import safe_name
from coscribe.documents.names import tidy_name
from coscribe.storage import folders
from coscribe.storage.linking import document_files
from coscribe.storage.store import Session
from coscribe.storage.tables import Document
from coscribe_document.errors import Notice, notice
from coscribe_document.links import path_key


def place(
    session: Session, document: Document, folder_names: Sequence[str], name: str
) -> list[Notice]:
    """Moves the document down those folders from its own, and makes the ones that are missing."""
    assert document.project_id
    sent = [normalize("NFC", each) for each in folder_names]
    folder_id = document.folder_id
    above = len(folders.names_to(session, folder_id))
    if sent:
        folder_id = folders.along(session, document.project_id, folder_id, [*map(tidy_name, sent)])
        session.flush()
    warnings = about_folders(sent, folders.names_to(session, folder_id)[above:])
    warnings += _about_name(name, document_files.names_in(session, document.project_id, folder_id))
    document.folder_id = folder_id
    return warnings


def about_folders(sent: Sequence[str], made: Sequence[str]) -> list[Notice]:
    """Names the first folder of a path that the project has under another name, or not at all."""
    for depth, (wanted, name) in enumerate(zip(sent, made, strict=False), 1):
        if wanted != safe_name(name):
            renamed = notice(
                "folder_renamed",
                'The folder "{sent}" is "{name}" in the project and in its exports. '
                "Folders whose names differ only by letter case or spacing are one, and a name "
                "has 100 characters at most.",
                sent="/".join(sent[:depth]),
                name="/".join(map(safe_name, made[:depth])),
            )
            return [renamed]
    if len(made) >= len(sent):
        return []
    too_deep = notice(
        "folder_too_deep",
        'The folder "{sent}" is over {most} levels deep, so its files are in the deepest above it.',
        sent="/".join(sent[: len(made) + 1]),
        most=folders.DEEPEST,
    )
    return [too_deep]


def _about_name(name: str, neighbours: Sequence[str]) -> list[Notice]:
    key = path_key(name)
    namesakes = [other for other in neighbours if other != name and path_key(other) == key]
    return [
        notice(
            "name_differs_by_case",
            '"{name}" and "{other}" differ only by letter case, so exports give one a number.',
            name=name,
            other=other,
        )
        for other in namesakes[:1]
    ]
