"""All that can be seen of a job's documents at one moment."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from coscribe.assistant.evaluation.rehearsal import Rehearsal
from coscribe.assistant.evaluation.setting_up import Scene
from coscribe.storage import folders
from coscribe.tools.places import paths_of, spelt

_FRONT_MATTER = re.compile(r"(?:---\n(.*?)\n---(?:\n|$))?(.*)", re.DOTALL)


class ThreadState(NamedTuple):
    resolved: bool
    comments: list[str]


class DocumentState(NamedTuple):
    text: str
    look: str
    title: str
    given_title: str | None
    folder: str | None
    """It is "" at the project's top, and None outside the project."""
    tags: list[str]
    threads: dict[str, ThreadState]


State = Mapping[str, DocumentState]
"""The documents that are not in the trash, by id."""


async def observe(rehearsal: Rehearsal, scene: Scene) -> State:
    paths = paths_of(await rehearsal.store.read(folders.of_projects, [scene.project_id]))
    state: dict[str, DocumentState] = {}
    for person in {person.id: person for person in (scene.owner, scene.asker)}.values():
        for view in await rehearsal.documents.list_for(person):
            if view["id"] in state:
                continue
            parts = _FRONT_MATTER.match(await rehearsal.markdown(person, view["id"]))
            assert parts
            threads = {
                scene.thread_names.get(thread["id"], thread["id"]): ThreadState(
                    thread["resolved"], [comment["text"] for comment in thread["comments"]]
                )
                for thread in await rehearsal.comments.threads(person, view["id"])
            }
            state[view["id"]] = DocumentState(
                text=parts[2].strip(),
                look=parts[1] or "",
                title=view["title"],
                given_title=view["given_title"],
                folder=spelt(paths.get(view["folder_id"] or "", [])) if view["project"] else None,
                tags=sorted(view["tags"]),
                threads=threads,
            )
    return state


def differences(before: State, after: State) -> set[tuple[str, str]]:
    """Returns each document's id with each field that differs, or with "" if it came or went."""
    found = {(document_id, "") for document_id in before.keys() ^ after.keys()}
    for document_id in before.keys() & after.keys():
        values = zip(DocumentState._fields, before[document_id], after[document_id], strict=True)
        found |= {(document_id, name) for name, old, new in values if old != new}
    return found
