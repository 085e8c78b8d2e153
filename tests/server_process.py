"""The real server in a process of its own, and people who use it over HTTP."""

import asyncio
import os
import re
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
from argon2 import PasswordHasher
from httpx_sse import connect_sse

from coscribe.storage import accounts
from coscribe.storage.databases import FILE_NAME
from coscribe.storage.store import Store
from coscribe.storage.tables import Account
from tests.stores import query, store_settings

COSCRIBE = str(Path(sys.executable).with_name("coscribe"))
PASSWORD = "correct horse battery"
_CHEAP_HASH = PasswordHasher(time_cost=1, memory_cost=8, parallelism=1).hash(PASSWORD)
"""A hash names its own cost, and the real one is half a second for each person of each test."""


@cache
def _empty_store():
    with TemporaryDirectory() as folder:
        Store(Path(folder)).close()
        return (Path(folder) / FILE_NAME).read_bytes()


def clean_environment(**extra):
    """No setting or key of the developer's reaches a test, and no download leaves the machine."""
    kept = {k: v for k, v in os.environ.items() if not k.startswith(("COSCRIBE_", "MISTRAL_"))}
    return kept | {"HF_ENDPOINT": "http://127.0.0.1:9"} | extra


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


def coscribe(*arguments, stdin="", env=None, **options):
    store = (
        store_settings(arguments[arguments.index("--data") + 1]) if "--data" in arguments else {}
    )
    return subprocess.run(
        [COSCRIBE, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        text=True,
        env=clean_environment(**store | (env or {})),
        **options,
    )


class Server:
    """`start` again after `kill` or `stop`: it comes back on the same port and store."""

    def __init__(self, folder, env=None, command=COSCRIBE, port=0):
        self.data = Path(folder) / "data"
        self.log = Path(folder) / "server.log"
        self.env = clean_environment(**store_settings(self.data) | (env or {}))
        self.command = command
        self.port = port
        self.process = None
        self._people = {}

    def start(self):
        needs_setup = not self._people
        is_plain = self.command == COSCRIBE and "COSCRIBE_DATABASE_URL" not in self.env
        if is_plain and not self.data.exists():  # It is quicker to copy one than to migrate.
            self.data.mkdir(0o700, parents=True)
            (self.data / FILE_NAME).touch(0o600)
            (self.data / FILE_NAME).write_bytes(_empty_store())
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [self.command, "serve", "--port", str(self.port), "--data", self.data],
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
                env=self.env,
            )
        found = re.search(r"http://[\d.]+:(\d+)", self.process.stdout.readline())
        assert found, self.log.read_text()
        self.url, self.port = found[0], int(found[1])
        if needs_setup and not hasattr(self, "setup_link"):
            self.setup_link = self.process.stdout.readline().split()[-1]
        httpx.get(f"{self.url}/api/health").raise_for_status()
        return self

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def stop(self):
        self.process.terminate()
        self.process.communicate(timeout=30)

    @contextmanager
    def crash_expected(self):
        """Afterwards it holds what was logged, which leaves the log, where no crash is allowed."""
        earlier, logged = self.log.read_text(), []
        yield logged
        logged.append(self.log.read_text().removeprefix(earlier))
        self.log.write_text(earlier)

    def person(self, name, admin=False):
        """`name`@example.org, whose account is made the first time."""
        if name not in self._people:
            email = f"{name.lower()}@example.org"
            # On a thread, since the test may be in an event loop.
            with ThreadPoolExecutor(1) as thread:
                thread.submit(asyncio.run, self._add(email, name, admin)).result()
            self._people[name] = Person(self.url, email, name)
        return self._people[name]

    def retire_people(self):
        """Frees every name and address, and takes back all that everyone would see."""
        for person in self._people.values():
            person.close()
        self._people.clear()
        query(self.data, "UPDATE account SET name = 'Retired', email = id || '@retired.example'")
        query(self.data, "UPDATE saved_template SET shared = false")
        query(self.data, "DELETE FROM ticket")
        query(self.data, "DELETE FROM access_grant WHERE group_id IS NOT NULL")
        query(self.data, "DELETE FROM group_member")
        query(self.data, "DELETE FROM people_group")
        query(self.data, "DELETE FROM setting")

    async def _add(self, email, name, admin):
        account = Account(email=email, name=name, admin=admin, password_hash=_CHEAP_HASH)
        with closing(Store(self.data, self.env.get("COSCRIBE_DATABASE_URL", ""))) as store:
            assert await store.write(accounts.add, account)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        for person in self._people.values():
            person.close()
        if self.process.poll() is None:
            self.stop()
        assert "Traceback" not in self.log.read_text(), self.log.read_text()


class Person(httpx.Client):
    def __init__(self, url, email, name):
        # No kept connection, since tests kill the server.
        super().__init__(
            base_url=url, timeout=120, limits=httpx.Limits(max_keepalive_connections=0)
        )
        self.email, self.name, self.password = email, name, PASSWORD
        self.post("/api/session", json={"email": email, "password": PASSWORD}).raise_for_status()

    def create(self, markdown=None, **fields):
        response = self.post("/api/documents", json={"markdown": markdown, **fields})
        return response.raise_for_status().json()["id"]

    def share(self, document, person, role="editor"):
        path = f"/api/documents/{document}/shares/{person.email}"
        self.put(path, json={"role": role}).raise_for_status()

    def export(self, document, format="md"):
        response = self.get(f"/api/documents/{document}/export", params={"format": format})
        return response.raise_for_status().content

    def markdown(self, document):
        return self.export(document).decode()

    def edit(self, document, *pairs, **fields):
        changes = [{"find": find, "replace": replace} for find, replace in pairs]
        return self.post(f"/api/documents/{document}/edits", json={"changes": changes, **fields})

    def project(self, name, **fields):
        return (
            self.post("/api/projects", json={"name": name, **fields})
            .raise_for_status()
            .json()["id"]
        )

    def group(self, name, *members):
        """Makes a group, as an administrator, and returns its id."""
        group = self.post("/api/groups", json={"name": name}).raise_for_status().json()["id"]
        for member in members:
            self.put(f"/api/groups/{group}/members/{member.email}").raise_for_status()
        return group

    def search(self, query, **fields):
        """A search waits only so long for the index, which a busy machine may exceed."""
        for _ in range(5):
            found = self.get("/api/search", params={"q": query, **fields}).raise_for_status().json()
            if not found["unindexed"]:
                break
        return found["results"]

    def chat(self, document, message, of="documents", **fields):
        """The run's events as (name, data), but for its first and those that tell of its steps."""
        (name, _), *events = self.run(document, message, of, **fields)
        assert name == "run"
        return [event for event in events if event[0] != "step"]

    def run(self, document, message, of="documents", **fields):
        """All of the run's events, as (name, data)."""
        path, body = f"/api/{of}/{document}/chat", {"message": message, **fields}
        with connect_sse(self, "POST", path, json=body) as source:
            source.response.raise_for_status()
            return [(event.event, event.json()) for event in source.iter_sse()]

    def thread(self, document, of="documents"):
        return self.get(f"/api/{of}/{document}/chat").raise_for_status().json()["messages"]
