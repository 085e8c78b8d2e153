"""A project and its folder, as the tests of `coscribe sync` work on them."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from copy import copy

import pytest

from coscribe.access.accounts import Accounts
from coscribe.features.folder_sync.service import FolderSync, SyncRequest
from tests.notes import services_of, write_files
from tests.server.test_document_links import stored_text

PLAN = "Plan\n====\n\nWe meet on Monday.\n\n* The keys\n* See [tools](./shed/tools.md#rakes)\n"
TOOLS = "# Tools\n\n## Rakes\n\nThere are two, says [the plan](../plan.md).\n"


class Team:
    """A project, its folder, and a person who works on both."""

    def __init__(self, services, person, folder):
        self.services = services
        self.person = person
        self.folder = folder
        self.project = person.project("Garden")

    async def sync(self, by=None, **options):
        """Returns the lines of the report."""
        lines = []
        actor = await self.services[Accounts].find((by or self.person).email)
        request = SyncRequest(actor, self.folder, self.project, **options)
        await self.services[FolderSync].run(request, lines.append)
        return [f"{line.outcome} {line.path}: {line.words}" for line in lines]

    def id(self, heading):
        listed = [each["id"] for each in self.person.get("/api/documents").json()["documents"]]
        first_lines = {key: stored_text(self.person, key).partition("\n")[0] for key in listed}
        (found,) = (key for key, line in first_lines.items() if line.lstrip("# ") == heading)
        return found

    def text(self, path):
        return (self.folder / path).read_text("utf-8")

    def retype(self, path, old, new):
        assert old in self.text(path)
        write_files(self.folder, {path: self.text(path).replace(old, new)})

    def edit(self, heading, old, new):
        self.person.edit(self.id(heading), (old, new)).raise_for_status()

    def move(self, document, folder_name):
        listed = self.person.get("/api/projects").json()["projects"][0]["folders"]
        found = [each for each in listed if each["name"] == folder_name] or [
            self.person.post(
                f"/api/projects/{self.project}/folders", json={"name": folder_name}
            ).json()
        ]
        place = {"project_id": self.project, "folder_id": found[0]["id"]}
        self.person.patch(f"/api/documents/{document}", json=place).raise_for_status()

    def trashed(self):
        return [each["title"] for each in self.person.get("/api/trash").json()["documents"]]


@pytest.fixture
async def new_team(server, author, tmp_path):
    async with services_of(server) as services:
        yield Team(services, author, tmp_path / "notes")


@pytest.fixture
def team(new_team, server):
    """The first sync has an event loop of its own, since AnyIO kills the workers that a task has
    started when it ends, and the test could be handed one that is dying.
    """

    async def sync_once():
        async with services_of(server) as services:
            apart = copy(new_team)
            apart.services = services
            return await apart.sync()

    write_files(new_team.folder, {"plan.md": PLAN, "shed/tools.md": TOOLS})
    with ThreadPoolExecutor(1) as thread:
        lines = thread.submit(asyncio.run, sync_once()).result()
    assert lines == ["project plan.md: added", "project shed/tools.md: added"]
    return new_team
