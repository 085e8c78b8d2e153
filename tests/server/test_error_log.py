"""Every failure reaches the log under its request's id, and no one's text or secret does."""

import re
import sys

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tests.scripted_model import ScriptedModel
from tests.server_process import Server, free_port

WORD = "zanzibar"
ERRORS = "/api/admin/errors"

# The real server, with small log files and three faults whose messages quote what they were given.
FAULTY = f"""#!{sys.executable}
import logging
from coscribe.assistant.steps.loop import Loop
from coscribe.cli.main import main
from coscribe.features.diagnostics import error_log
from coscribe.features.imports import reading
from coscribe.features.search.service import Search

async def fail(self, *given, **named):
    logging.getLogger("a_library").error(f"Cannot read {{given}}")
    try:
        {{}}[str(given)]
    except KeyError as error:
        raise ValueError(named, given) from error

async def run(self, steps, real=Loop.run):
    message = self._work.question.message
    await (fail(self, message) if "break" in message else real(self, steps))

def read(name, data, real=reading.read):
    return real(name, data) if name != "break.md" else int(data)

for name in vars(Search):
    if not name.startswith("_"):
        setattr(Search, name, fail)
Loop.run, reading.read, error_log.FILE_BYTES = run, read, 6000
if __name__ == "__main__":
    main()
"""


@pytest.fixture
def model():
    with ScriptedModel() as scripted:
        yield scripted


@pytest.fixture
def server(tmp_path_factory, model):
    folder = tmp_path_factory.mktemp("faulty")
    (command := folder / "faulty.py").write_text(FAULTY)
    command.chmod(0o700)
    env = model.env | {
        "COSCRIBE_MODEL_KEY": f"key-{WORD}",
        "COSCRIBE_URL": "http://127.0.0.1",
        "COSCRIBE_MAIL_FROM": "coscribe@example.org",
        "COSCRIBE_SMTP_URL": f"smtp://user:{WORD}@127.0.0.1:{free_port()}",
    }
    running = Server(folder, env, command).start()
    yield running
    running.stop()
    for path in (running.log, *(running.data / "logs").iterdir()):
        assert WORD not in path.read_text().lower(), path


@pytest.fixture
def admin(server):
    return server.person("Admin", admin=True)


def logged(admin, headers, count=1):
    """The entries under that reply's id. A task's may come after the reply."""
    for _ in range(200):
        entries = admin.get(ERRORS).json()["errors"]
        own = [each for each in entries if each["request_id"] == headers["X-Request-Id"]]
        if len(own) >= count:
            break
    return own


def said(admin, headers):
    return [(each["level"], each["message"]) for each in logged(admin, headers)]


def test_handled_failures_are_logged_under_the_id_of_their_request(server, admin, author, model):
    document = author.create(f"# {WORD}\n\n{WORD} twice")
    path = f"/api/documents/{document}"
    refused = author.edit(document, (WORD, "other"))
    assert WORD in refused.text
    assert refused.json()["request_id"] == refused.headers["X-Request-Id"]
    assert said(admin, refused.headers) == [
        ("warning", "POST /api/documents/{id}/edits 422: ambiguous_target")
    ]

    model.fails(400, f"I cannot read {WORD}")
    files = [("file", (f"{WORD}.docx", WORD)), ("file", ("sound.md", WORD))]
    credentials = {"email": f"{WORD}@example.org", "password": WORD}
    foreign = {"Origin": f"http://{WORD}.example.org"}
    for reply, level, code in [
        (author.get(f"/api/documents/{WORD}", params={"q": WORD}), "warning", "not_found"),
        (author.post(f"{path}/edits", json={WORD: WORD}), "warning", "invalid_request"),
        (author.post("/api/session", json=credentials), "warning", "bad_credentials"),
        (author.post("/api/documents", headers=foreign), "warning", "foreign_origin"),
        (author.post(f"/sync/{document}", content=b"\x01\x63"), "warning", "invalid_request"),
        (author.post("/api/documents/import", files=files), "warning", "mislabelled_file"),
        (author.post(f"{path}/chat", json={"message": WORD}), "error", "model_refused"),
        (
            author.put(f"{path}/shares/{admin.email}", json={"role": "viewer"}),
            "error",
            "mail_failed",
        ),
    ]:
        entries = logged(admin, reply.headers)
        assert [(each["level"], each["code"]) for each in entries] == [(level, code)]
        assert (
            f"[{reply.headers['X-Request-Id']}] {entries[0]['message']}" in server.log.read_text()
        )

    address = f"ws://127.0.0.1:{server.port}/sync/{document}"
    cookie = {"Cookie": "; ".join(map("=".join, author.cookies.items()))}
    with connect(address, additional_headers=cookie, proxy=None) as socket:
        socket.send(WORD)
        with pytest.raises(ConnectionClosed):
            list(socket)
    assert said(admin, socket.response.headers) == [
        ("warning", "A connection to a document was closed with 1003: invalid_request")
    ]
    with pytest.raises(InvalidStatus):
        connect(address + WORD, additional_headers=cookie, proxy=None)
    assert admin.get(ERRORS).json()["errors"][0]["code"] == "forbidden"
    assert "Traceback" not in server.log.read_text()
    assert WORD not in admin.get("/api/metrics").text + admin.get("/api/admin/health").text


def test_a_fault_keeps_its_type_and_frames_through_a_flood_and_a_restart(server, admin, author):
    reply = author.get("/api/search", params={"q": WORD})
    assert (reply.status_code, reply.json()["request_id"]) == (500, reply.headers["X-Request-Id"])
    entries = {each["code"]: each for each in logged(admin, reply.headers, 2)}
    assert entries["internal"]["message"] == "GET /api/search 500: ValueError"
    assert re.search(
        r"in fail\n.*\nKeyError\nTraceback.*ValueError$", entries["internal"]["trace"], re.S
    )
    assert entries[None]["message"].startswith("a_library complained in fail")
    assert entries["internal"]["trace"] in server.log.read_text()

    with httpx.Client(base_url=server.url) as stranger:
        for _ in range(120):
            stranger.put("/api/health")
        routine = [stranger.get(path) for path in ("/api/session", f"/{WORD}.php")]
    server.stop()
    server.start()
    shown = admin.get(ERRORS).text
    assert reply.headers["X-Request-Id"] in shown
    assert 30 < shown.count("method_not_allowed") / 2 < 120
    for each in routine:
        assert each.headers["X-Request-Id"] in (server.data / "logs/info.log").read_text()
        assert each.headers["X-Request-Id"] not in shown

    turn = author.post(f"/api/documents/{author.create()}/chat", json={"message": f"break {WORD}"})
    assert ("error", "A run failed: ValueError") in said(admin, turn.headers)
    imported = author.post("/api/documents/import", files={"file": ("break.md", WORD)})
    assert "in read\n" in logged(admin, imported.headers)[0]["trace"]
