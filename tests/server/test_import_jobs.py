"""An import is a job: it outlives its request and its server, and its owner can stop it."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress

import httpx
import pytest

from coscribe.access.accounts import Actor
from coscribe.documents import seeds
from coscribe.documents.service import Place, new_document
from coscribe.errors import NotFound
from coscribe.features.imports import steps
from coscribe.storage.databases import FILE_NAME
from coscribe.storage.store import Store
from tests.exporters.documents import picture
from tests.gated_server import FATAL, GATED, GatedServer, abandoned, eventually
from tests.office_files import zipped
from tests.rich_store import got, sent
from tests.server_process import PASSWORD, Person, Server, coscribe
from tests.stores import POSTGRESQL, query, store_settings, url_of

NOTES = {
    "One.md": "![](map.png)",
    "map.png": picture(4, 4),
    "broken.docx": "No Word file",
    "May/Two.md": "Two",
    f"May/{GATED}.md": "Three",
    "May/Four.md": "Quetzal",
}
ALL_TITLES = ["Four", GATED, "One", "Two"]
BEFORE_THE_GATE = ["One", "Two"]


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with GatedServer(tmp_path_factory.mktemp("imports")) as server:
        yield server


@pytest.fixture
def server(running):
    running.close_gate()
    yield running
    running.open_gate()


@pytest.fixture
def person(server, request):
    """Someone with no document."""
    return server.person(f"Importer{abs(hash(request.node.name))}")


@contextmanager
def at_the_gate(server, person, **place):
    """Yields the job that imports NOTES, and its reply to come, once it is held at the gate."""
    files = {"file": ("Notes.zip", zipped(NOTES))}
    with ThreadPoolExecutor(1) as thread:
        reply = thread.submit(person.post, "/api/documents/import", files=files, params=place)
        try:
            eventually(lambda: server.arrivals or reply.done())
            (job,) = got(person, "jobs")["jobs"]
            yield job["id"], reply
        finally:
            server.open_gate()


def titles(person):
    return sorted(document["title"] for document in got(person, "documents")["documents"])


def failures(person):
    return {each["name"]: each["code"] for each in got(person, "failed-imports")["failures"]}


def ended(person, job_id):
    eventually(lambda: got(person, f"jobs/{job_id}")["finished_at"])
    return got(person, f"jobs/{job_id}")


def uploads(server, job_id):
    return query(server.data, "SELECT name FROM job_file WHERE job_id = :id", id=job_id)


def assert_imported_once(person, job_id):
    job = ended(person, job_id)
    assert (job["status"], job["progress"]) == ("done", {"done": 5, "total": 5})
    assert titles(person) == ALL_TITLES
    (project,) = got(person, "projects")["projects"]
    assert (project["documents"], len(project["folders"])) == (4, 1)
    assert failures(person) == {"broken.docx": "mislabelled_file"}


def test_after_kill_9_in_a_zip_every_document_is_there_once(server, person):
    with at_the_gate(server, person) as (job_id, _):
        assert titles(person) == BEFORE_THE_GATE
        server.kill()
    server.start()
    assert_imported_once(person, job_id)
    assert uploads(server, job_id) == []
    steps = query(server.data, "SELECT result FROM job_step WHERE job_id = :id", id=job_id)
    assert "unused_images" not in str(steps)


def test_a_file_that_kills_the_server_each_time_ends_as_a_listed_failure(server, person):
    files = [("file", (f"{name}.md", "Text")) for name in ("Sound", FATAL)]
    files.append(("file", ("Later.zip", zipped({"Later.md": "Text"}))))
    with pytest.raises(httpx.TransportError):
        person.post("/api/documents/import", files=files)
    for _ in range(3):
        server.process.communicate()
        with suppress(httpx.TransportError):  # It may die again before it can answer.
            server.start()
    job = ended(person, got(person, "jobs")["jobs"][0]["id"])
    assert (job["status"], job["error"]["code"]) == ("failed", "unavailable")
    assert titles(person) == ["Sound"]
    assert failures(person) == {f"{FATAL}.md": "unavailable", "Later.zip": "unavailable"}
    assert uploads(server, job["id"]) == []


def test_an_import_goes_on_when_its_request_is_dropped(server, person):
    files = {"file": ("Notes.zip", zipped(NOTES))}
    with abandoned(person, "POST", "/api/documents/import", files=files):
        eventually(lambda: server.arrivals)
    server.open_gate()
    assert_imported_once(person, got(person, "jobs")["jobs"][0]["id"])


def test_a_request_that_repeats_its_job_id_imports_nothing_more(server, person):
    server.open_gate()
    upload = {"files": {"file": ("Notes.zip", zipped(NOTES))}, "params": {"job_id": "a" * 16}}
    first = person.post("/api/documents/import", **upload)
    again = person.post("/api/documents/import", **upload)
    assert (again.status_code, again.json()) == (201, first.json())
    assert_imported_once(person, "a" * 16)
    assert got(person, f"imports/{'a' * 16}")["documents"] == first.json()["documents"]
    stranger = server.person("Stranger")
    assert stranger.post("/api/documents/import", **upload).status_code == 409


def test_the_owner_alone_follows_an_import_and_cancels_it(server, person):
    admin = server.person("Admin", admin=True)
    with at_the_gate(server, person) as (job_id, reply):
        path = f"jobs/{job_id}"
        eventually(lambda: got(person, path)["progress"] == {"done": 3, "total": 5})
        job = got(person, path)
        assert (job["kind"], job["title"], job["status"]) == ("import", "Notes.zip", "running")
        assert got(admin, "jobs") == {"jobs": []}
        assert admin.post(f"/api/{path}/cancel").status_code == 404
        assert sent(person, "POST", f"{path}/cancel")["status"] == "cancelled"
        assert reply.result().status_code == 409
        eventually(lambda: "coscribe_workers_busy 0" in admin.get("/api/metrics").text)
    assert titles(person) == BEFORE_THE_GATE
    assert uploads(server, job_id) == []


def test_an_import_stops_when_its_project_is_no_longer_shared(server, person):
    owner = server.person("Owner")
    project = owner.project("Council")
    share = f"projects/{project}/shares/{person.email}"
    sent(owner, "PUT", share, {"role": "editor"})
    with at_the_gate(server, person, project_id=project) as (_, reply):
        sent(owner, "DELETE", share)
    assert reply.result().status_code == 404
    assert (titles(person), titles(owner)) == ([], BEFORE_THE_GATE)
    latest = got(person, "failed-imports")["failures"][0]
    assert (latest["name"], latest["project_id"]) == ("Notes.zip", None)


def test_a_document_for_a_project_that_has_just_gone_is_refused_with_that_cause(tmp_path):
    seed = seeds.seed_markdown("Late", None)
    file = steps.SentFile("May/Late.md", ["May"], "Late.md")
    late = new_document(Actor("someone"), seed, Place("gone"), {})
    with closing(Store(tmp_path, url_of(tmp_path))) as store, pytest.raises(NotFound):
        asyncio.run(store.write(steps.add_document, file, *late, []))


def test_an_import_stops_when_its_account_is_disabled(server, person):
    admin = server.person("Admin", admin=True)
    with at_the_gate(server, person) as (_, reply):
        sent(admin, "PATCH", f"people/{person.email}", {"disabled": True})
    assert (reply.result().status_code, reply.result().json()["code"]) == (401, "account_disabled")
    sent(admin, "PATCH", f"people/{person.email}", {"disabled": False})
    with closing(Person(server.url, person.email, person.name)) as returned:
        assert titles(returned) == BEFORE_THE_GATE
        assert failures(returned)["Notes.zip"] == "account_disabled"


def test_deleting_an_account_stops_its_import_and_erases_the_upload(server, person):
    with at_the_gate(server, person) as (job_id, reply):
        sent(person, "POST", "account/delete", {"email": person.email, "password": PASSWORD})
        assert reply.result().status_code == 404
    assert uploads(server, job_id) == []
    assert query(server.data, "SELECT 1 FROM job WHERE id = :id", id=job_id) == []


def test_emptying_the_trash_leaves_no_name_of_an_imported_file(server, person):
    made = sent(person, "POST", "documents/import", files={"file": ("Axolotl.md", "Text")})
    sent(person, "DELETE", f"documents/{made['id']}")
    sent(person, "DELETE", "trash")
    assert got(person, "jobs") == {"jobs": []}
    if not POSTGRESQL:
        stored = b"".join(file.read_bytes() for file in server.data.glob(f"{FILE_NAME}*"))
        assert b"Axolotl" not in stored


def test_a_command_leaves_the_servers_job_alone_and_a_backup_carries_it(server, person, tmp_path):
    (tmp_path / "Own.md").write_text("Text")
    other = server.person("Commanding")
    with at_the_gate(server, person) as (job_id, _):
        server.kill()
    coscribe("backup", tmp_path / "backup", "--data", server.data)
    result = coscribe("import", tmp_path / "Own.md", "--owner", other.email, "--data", server.data)
    attempts = query(server.data, "SELECT status, attempts FROM job WHERE id = :id", id=job_id)
    server.start()
    assert result.stdout.endswith("Imported 1 document.\n")
    assert attempts == [("running", 1)]
    ended(person, job_id)

    restored = Server(tmp_path)
    restored.setup_link = None
    coscribe("restore", tmp_path / "backup", "--data", restored.data)
    with restored, closing(Person(restored.url, person.email, person.name)) as returned:
        assert_imported_once(returned, job_id)


@pytest.mark.skipif(not POSTGRESQL, reason="Only PostgreSQL has several nodes.")
def test_another_node_takes_over_an_import_only_when_the_first_has_died(server, person, tmp_path):
    second = GatedServer(tmp_path, store_settings(server.data))
    second.setup_link = None
    with at_the_gate(server, person) as (job_id, _):
        second.start()
        lease_until = "SELECT lease_until FROM job WHERE id = :id"
        first_term = query(server.data, lease_until, id=job_id)[0][0]
        eventually(lambda: query(server.data, "SELECT now() > :end", end=first_term)[0][0])
        arrivals_while_it_lived = second.arrivals
        server.kill()
    try:
        second.open_gate()
        with closing(Person(second.url, person.email, person.name)) as elsewhere:
            assert_imported_once(elsewhere, job_id)
        assert (arrivals_while_it_lived, second.arrivals) == (0, 1)
    finally:
        second.stop()
        server.start()
