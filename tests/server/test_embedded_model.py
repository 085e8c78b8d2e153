import hashlib
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from coscribe.providers import download
from tests.server_process import Server

FILE = b"not a model" * 2_000_000


class Hub(BaseHTTPRequestHandler):
    """Serves the model's file as Hugging Face does, and holds back its end until `finish`."""

    def do_HEAD(self):
        wanted = f"/{download.REPOSITORY}/resolve/main/{download.FILE_NAME}"
        self.send_response(self.server.status if self.path == wanted else 404)
        self.send_header("X-Repo-Commit", "0" * 40)
        self.send_header("ETag", f'"{hashlib.sha256(FILE).hexdigest()}"')
        self.send_header("Content-Length", len(FILE))
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        self.wfile.write(FILE[:-1000])
        self.server.finish.wait(60)
        self.wfile.write(FILE[-1000:])

    def log_message(self, *_):
        pass


@pytest.fixture
def hub():
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as running:
        running.status, running.finish = 403, threading.Event()
        threading.Thread(target=running.serve_forever, args=(0.05,), daemon=True).start()
        yield running
        running.shutdown()


def status_once(person, condition):
    while not condition(status := person.get("/api/model").json()):
        time.sleep(0.05)
    return status


def test_the_model_is_offered_then_downloaded_and_each_failure_says_why(hub, tmp_path):
    with Server(tmp_path, {"HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}"}) as server:
        admin = server.person("Admin", admin=True)
        document = admin.create("Text")
        offer = admin.get("/api/model").json()
        assert (offer["provider"], offer["state"], offer["size"]) == (
            "embedded",
            "absent",
            download.SIZE,
        )
        assert admin.chat(document, "Hello")[-1][1]["code"] == "model_absent"

        assert admin.post("/api/model/download").status_code == 202
        failed = status_once(admin, lambda status: status["state"] == "failed")
        assert failed["error"] == "Hugging Face refused the download (HTTP 403)."

        hub.status = 200
        admin.post("/api/model/download")
        halfway = status_once(admin, lambda status: status["received"])
        assert (halfway["state"], halfway["size"]) == ("downloading", len(FILE))
        hub.finish.set()
        status_once(admin, lambda status: status["state"] == "ready")
        assert (server.data / "models" / download.FILE_NAME).read_bytes() == FILE

        name, error = admin.chat(document, "Hello")[-1]
        assert (name, error["code"]) == ("error", "model_failed")
        assert "not a sound GGUF file" in error["detail"]
