"""Making a job's project, with people of its own, so that no other job can see it."""

import asyncio
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

from coscribe.access.accounts import Actor
from coscribe.access.permissions import Role
from coscribe.assistant.conversations.asking import NewTurn
from coscribe.assistant.evaluation import queries
from coscribe.assistant.evaluation.job_format import Job, Paper, Writing
from coscribe.assistant.evaluation.rehearsal import Rehearsal
from coscribe.assistant.runs.requests import RunRequest
from coscribe.documents import seeds
from coscribe.documents.edits import EditRequest
from coscribe.documents.service import Place
from coscribe.features.tags import queries as tags
from coscribe.storage import folders
from coscribe.storage.conversations import Key
from coscribe.storage.rights.subjects import Subject
from coscribe.storage.tables import now
from coscribe_document.editing.stretches import Stretch
from coscribe_document.tree import Node


@dataclass(slots=True)
class Scene:
    """A job's project in the store. People, documents and threads go by their names in the job."""

    project_id: str
    owner: Actor
    asker: Actor
    people: dict[str, Actor]
    document_ids: dict[str, str] = field(default_factory=dict)
    thread_names: dict[str, str] = field(default_factory=dict)

    def author(self, writing: Writing) -> Actor:
        return self.people[writing.by] if writing.by else self.owner


async def set_up(rehearsal: Rehearsal, job: Job) -> Scene:
    """Whoever wrote a document or a comment is an editor of the project."""
    papers = job.documents.values()
    writers = {state.by for paper in papers for state in [*paper.earlier, paper] if state.by}
    writers |= {remark.by for paper in papers for remark in paper.comments.values()}
    readers = {name for paper in papers for name in paper.readers}
    asker = job.asker or job.owner
    people = {name: await rehearsal.person(name) for name in {job.owner, asker} | writers | readers}
    owner = people[job.owner]
    project_id = (await rehearsal.projects.create(owner, job.project))["id"]
    for name in writers - {job.owner}:
        project = Subject("project", project_id)
        await rehearsal.sharing.share(owner, project, people[name].email, Role.EDITOR)
    scene = Scene(project_id, owner, people[asker], people)
    for name, paper in job.documents.items():
        scene.document_ids[name] = await _add(rehearsal, scene, name, paper)
    return scene


async def conversation(rehearsal: Rehearsal, job: Job, scene: Scene) -> tuple[Key, list[NewTurn]]:
    """Returns where the job's messages go, and the turns. The first has what comes with them."""
    asker = scene.asker
    selection = None
    if job.open:
        document_id = scene.document_ids[job.open]
        key = Key(asker.id, document_id)
        if job.selection:
            selection = _selecting(job.selection, await rehearsal.edits.tree(asker, document_id))
    else:
        project_id = None if job.asker else scene.project_id
        key = Key(asker.id, id=(await rehearsal.threads.start(asker, project_id))["id"])
    attached = [
        (await rehearsal.attachments.add_file(asker, name, text.encode()))["id"]
        for name, text in job.attachments.items()
    ]
    request = RunRequest(locale=job.locale)
    first, *later = job.messages
    opening = NewTurn(first, selection, attachments=attached, request=request)
    return key, [opening, *(NewTurn(message, request=request) for message in later)]


async def _add(rehearsal: Rehearsal, scene: Scene, name: str, paper: Paper) -> str:
    store = rehearsal.store
    state, *later_states = [*paper.earlier, paper]
    path = [folder for folder in paper.folder.split("/") if folder]
    folder_id = await store.write(folders.along, scene.project_id, None, path) if path else None
    seed = await asyncio.to_thread(seeds.seed_markdown, state.text, None, name)
    place = Place(scene.project_id, folder_id)
    document_id = (await rehearsal.documents.keep(scene.author(state), seed, place, {}))["id"]

    async def backdate(writing: Writing) -> None:
        await store.write(queries.backdate, document_id, now() - timedelta(days=writing.days_ago))

    for later in later_states:
        await backdate(state)
        request = EditRequest(scene.author(later), document_id)
        await rehearsal.edits.retype(request, state.text, later.text)
        await rehearsal.versions.compact(document_id)
        state = later
    for thread_name, remark in paper.comments.items():
        author = scene.people[remark.by]
        thread = await rehearsal.comments.start(author, document_id, remark.text, (), remark.about)
        scene.thread_names[thread["id"]] = thread_name
    if paper.tags:
        await store.write(tags.change, document_id, paper.tags, ())
    for reader in paper.readers:
        document = Subject("document", document_id)
        email = scene.people[reader].email
        await rehearsal.sharing.share(scene.owner, document, email, Role.VIEWER)
    await backdate(paper)
    return document_id


def _selecting(quote: str, tree: Node) -> dict[str, Any]:
    """Returns the selection of these words, as the editor would send it."""
    stretch = Stretch.quoting(quote, tree)
    return stretch.selection(tree.content[stretch.blocks.start : stretch.blocks.stop]).to_json()
