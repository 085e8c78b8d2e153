"""The embedded models are offered by size, and a download resumes and is verified."""

import hashlib
import re
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from coscribe.providers import memory
from coscribe.providers.catalogue import CATALOGUE, DEFAULT
from tests.server_process import Server

FILE = b"not a model" * 2_500_000
OFFERED = CATALOGUE[DEFAULT]
RELEASED_FILE = "Ministral-3-3B-Instruct-2512-Q4_K_M.gguf"


class Hub(BaseHTTPRequestHandler):
    """Serves the model as Hugging Face does: it states a checksum, and redirects to the bytes."""

    def do_HEAD(self):
        wanted = f"/{OFFERED.repository}/resolve/main/{OFFERED.file_name}"
        self.send_response(self.server.status if self.path == wanted else 404)
        self.send_header("X-Repo-Commit", "0" * 40)
        self.send_header("X-Linked-Etag", f'"{self.server.checksum}"')
        self.send_header("X-Linked-Size", self.server.size)
        self.send_header("Location", f"http://localhost:{self.server.server_port}/bytes")
        self.send_header("Content-Length", 0)
        self.end_headers()

    def do_GET(self):
        if self.path != "/bytes":
            self.do_HEAD()
            return
        hub = self.server
        asked = re.fullmatch(r"bytes=(\d+)-", self.headers.get("Range", ""))
        start = int(asked[1]) if asked and hub.takes_ranges else 0
        hub.starts.append(start)
        self.send_response(206 if start else 200)
        self.send_header("Content-Length", len(FILE) - start)
        self.end_headers()
        self.wfile.write(hub.content[start:-1000])
        if hub.breaks_once:
            hub.breaks_once = False
        elif hub.finish.wait(60):
            self.wfile.write(hub.content[-1000:])

    def log_message(self, *_):
        pass


@pytest.fixture
def hub():
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as running:
        running.status = 302
        running.content = FILE
        running.size = len(FILE)
        running.checksum = hashlib.sha256(FILE).hexdigest()
        running.takes_ranges = True
        running.breaks_once = False
        running.starts = []
        running.finish = threading.Event()
        threading.Thread(target=running.serve_forever, args=(0.05,), daemon=True).start()
        yield running
        running.finish.set()
        running.shutdown()


@pytest.fixture
def server(hub, tmp_path):
    with Server(tmp_path, {"HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}"}) as running:
        yield running


@pytest.fixture
def admin(server):
    return server.person("Admin", admin=True)


def status_once(person, condition):
    while not condition(status := person.get("/api/model").json()):
        time.sleep(0.05)
    return status


def downloaded(admin):
    assert admin.post("/api/model/download").status_code == 202
    return status_once(admin, lambda status: status["state"] != "downloading")


def files_of(server):
    return {path.name: path.read_bytes() for path in server.data.glob("models/[!.]*")}


def choose(admin, **provider):
    chosen = {"provider": {"kind": "embedded", **provider}}
    return admin.put("/api/admin/provider", json=chosen).raise_for_status().json()


def offer(admin):
    return {model["id"]: model for model in admin.get("/api/admin/embedded").json()["models"]}


def test_the_model_is_offered_then_downloaded_and_each_failure_says_why(hub, server, admin):
    document = admin.create("Text")
    status = admin.get("/api/model").json()
    assert (status["provider"], status["state"]) == ("embedded", "absent")
    assert status["size"] == OFFERED.size
    assert admin.chat(document, "Hello")[-1][1]["code"] == "model_absent"
    assert admin.post("/api/admin/check").json()["code"] == "model_absent"

    hub.status = 403
    assert downloaded(admin)["error"] == "Hugging Face refused the download (HTTP 403)."

    hub.status = 302
    admin.post("/api/model/download")
    halfway = status_once(admin, lambda status: status["received"])
    assert (halfway["state"], halfway["size"]) == ("downloading", len(FILE))
    hub.finish.set()
    status_once(admin, lambda status: status["state"] == "ready")
    assert files_of(server) == {OFFERED.file_name: FILE}

    name, error = admin.chat(document, "Hello")[-1]
    assert (name, error["code"]) == ("error", "model_failed")
    assert "not a sound GGUF file" in error["detail"]


@pytest.mark.parametrize("takes_ranges", [True, False])
def test_a_broken_connection_is_taken_up_where_it_broke(hub, server, admin, takes_ranges):
    hub.breaks_once = True
    hub.takes_ranges = takes_ranges
    hub.finish.set()
    assert downloaded(admin)["state"] == "ready"
    assert [start > 0 for start in hub.starts] == [False, takes_ranges]
    assert files_of(server) == {OFFERED.file_name: FILE}


def test_a_download_goes_on_by_itself_after_a_crash(hub, server, admin):
    admin.post("/api/model/download")
    status_once(admin, lambda status: status["received"] > len(FILE) / 2)
    server.kill()
    hub.finish.set()
    server.start()
    status_once(admin, lambda status: status["state"] == "ready")
    assert [start > 0 for start in hub.starts] == [False, True]
    assert files_of(server) == {OFFERED.file_name: FILE}


def test_a_file_that_cannot_be_verified_or_stored_is_never_kept(hub, server, admin):
    hub.finish.set()
    hub.size = 10**15
    failed = downloaded(admin)
    assert (failed["error_code"], failed["error_cause"]["key"]) == ("disk", "download_no_room")

    hub.size = len(FILE)
    checksum, hub.checksum = hub.checksum, "none"
    assert downloaded(admin)["error_cause"]["key"] == "download_no_checksum"
    assert hub.starts == []

    hub.checksum = checksum
    hub.content = FILE.upper()
    failed = downloaded(admin)
    assert (failed["error_code"], "It was deleted" in failed["error"]) == ("corrupt", True)
    assert files_of(server) == {}

    hub.content = FILE
    assert downloaded(admin)["state"] == "ready"


def test_choosing_another_model_stops_the_download_and_its_remains_can_be_deleted(
    hub, server, admin
):
    admin.post("/api/model/download")
    status_once(admin, lambda status: status["received"] > len(FILE) / 2)
    assert admin.delete(f"/api/admin/embedded/{DEFAULT}").status_code == 409
    choose(admin, model="ministral-3-8b")
    assert admin.get("/api/model").json()["size"] == CATALOGUE["ministral-3-8b"].size
    hub.finish.set()
    time.sleep(1)
    left = offer(admin)[DEFAULT]
    assert (left["downloaded"], left["in_use"], left["on_disk"] > 0) == (False, False, True)
    assert admin.delete(f"/api/admin/embedded/{DEFAULT}").status_code == 204
    assert files_of(server) == {}


def test_a_store_that_holds_the_first_default_goes_on_using_it(server, admin):
    (server.data / "models").mkdir()
    for name in (RELEASED_FILE, OFFERED.file_name):
        (server.data / "models" / name).write_text("weights")
    status = admin.get("/api/model").json()
    assert (f"{status['model']}.gguf", status["state"]) == (RELEASED_FILE, "ready")
    assert choose(admin, model=DEFAULT)["model"] == DEFAULT
    assert f"{admin.get('/api/model').json()['model']}.gguf" == OFFERED.file_name


def test_choosing_a_size_leaves_the_environments_other_settings_in_force(tmp_path):
    with Server(tmp_path, {"COSCRIBE_MODEL_CONTEXT": "10000000"}) as server:
        admin = server.person("Admin", admin=True)
        choose(admin, model="granite-3.3-2b")
        assert not any(model["fits"] for model in offer(admin).values())
        refusal = admin.post("/api/model/download")
        assert (refusal.status_code, refusal.json()["cause"]["key"]) == (409, "download_too_large")
        choose(admin, model="granite-3.3-2b", context=4000)
        assert offer(admin)["granite-3.3-2b"]["fits"]


@pytest.mark.parametrize(
    ("membership", "limits"),
    [
        ("0::/", {"memory.max": "1000"}),
        ("0::/slice/unit", {"slice/unit/memory.max": "max", "slice/memory.max": "1000"}),
        ("4:cpu:/\n3:memory:/docker/a1", {"memory/memory.limit_in_bytes": "1000"}),
    ],
    ids=["container", "service", "first version of cgroups"],
)
def test_a_containers_limit_counts_as_the_machines_memory(tmp_path, membership, limits):
    assert memory.total_bytes(tmp_path) > 1000
    files = {f"sys/fs/cgroup/{name}": limit for name, limit in limits.items()}
    for name, text in (files | {"proc/self/cgroup": membership}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{text}\n")
    assert memory.total_bytes(tmp_path) == 1000
