"""schemathesis on the real server: no request makes it fail, and replies are as described.

`GENERATED_REQUESTS=40` tries that many for each operation, and each schema's edge cases too.
"""

import os
import random
from collections import Counter

import pytest
import schemathesis
from schemathesis.engine import events, from_schema

from coscribe.sync import wire
from tests.exporters.documents import picture
from tests.rich_store import RECOVERED
from tests.server.test_every_door import DOORS, PARAGRAPH
from tests.server_process import Server
from tests.sync_client import SyncClient

EXAMPLES = int(os.environ.get("GENERATED_REQUESTS", "0"))
SEED = int(os.environ.get("GENERATED_SEED", "1"))
CHECKS = ["status_code_conformance", "content_type_conformance", "response_schema_conformance"]
AWKWARD = {
    str: ["\0", "a\0b", " ", "İ\u202e\r\n", "9" * 5000, "%_\\'\"", "a\0@b.c"],
    int: [-1, 2**31, 2**63, -(2**63) - 1, 10**400],
    float: [1e308, -1e308, 5e-324],
}
AWKWARD_DATES = ["9999-12-31T23:59:59-23:59", "0001-01-01T00:00:00+23:59", "2999-01-01T00:00:00Z"]
SELECTION = {"index": 0, "blocks": PARAGRAPH, "from": 1, "to": 5}
KIND_BY_KEY = {
    "document_id": "documents",
    "project_id": "projects",
    "folder_id": "folders",
    "parent_id": "folders",
    "comment": "comments",
}


class Steering:
    """Changes each generated request so that it reaches real things, and only our own servers."""

    def __init__(self, server, admin, colleague, model):
        self.server = server
        self.admin, self.colleague, self.model = admin, colleague, model
        self.random = random.Random(SEED)
        self.things = {}

    def steer(self, case, sending):
        route = (case.method.upper(), case.path)
        if route[0] != "GET" and "documents" in self.things and self.random.random() < 0.1:
            del self.things["documents"]  # Edits wear its text away.
        for name, generated in case.path_parameters.items():
            # With one more character it is never the administrator's own address or token.
            is_real = self.random.random() < 0.9
            case.path_parameters[name] = self.real(name, *route) if is_real else f"{generated}0"
        if isinstance(case.body, dict) and case.media_type == "application/json":
            case.body = self.body(case.body, DOORS.get(route, (None, None))[1])
        elif case.media_type == "multipart/form-data" and self.random.random() < 0.5:
            file = picture(4, 4) if "assets" in case.path else ("notes.md", b"Text")
            sending["files"] = {"file": file}
        if "src" in (case.query or {}):
            case.query["src"] = self.thing("assets")
        if "format" in (case.query or {}) and self.random.random() < 0.5:
            case.query["format"] = "md"
        self.pin(case)
        self.model.reset()
        for _ in range(3):
            self.model.says("An answer")

    def pin(self, case):
        """The server must never contact an address that was generated, nor download a model."""
        if not case.path.endswith(("/assets/fetch", "/provider", "/provider/test", "/meaning")):
            return
        if isinstance(case.body, bytes | str):  # It could be read as JSON.
            case.body = {}
        body = case.body if isinstance(case.body, dict) else {}
        if "url" in body:
            body["url"] = f"{self.model.origin}/image.png"
        if isinstance(body.get("provider"), dict):
            body["provider"] = body["provider"] | {"kind": "compatible", "url": self.model.url}
        if "local" in str(body.get("model")).lower():
            body["model"] = ""

    def body(self, generated, passing):
        body = dict(generated)
        if self.random.random() < 0.6:
            body |= (passing or {}) | ({"selection": SELECTION} if body.get("selection") else {})
            body |= {k: self.thing(v) for k, v in KIND_BY_KEY.items() if body.get(k)}
        if "expires_at" in body:
            body["expires_at"] = self.random.choice([body["expires_at"], *AWKWARD_DATES])
        return self.awkward(body) if self.random.random() < 0.4 else body

    def awkward(self, value):
        """With one value, somewhere inside, that is hard to store or to count with."""
        if value and isinstance(value, dict | list):
            key = self.random.choice(list(value) if isinstance(value, dict) else range(len(value)))
            changed = value.copy()
            changed[key] = self.awkward(value[key])
            return changed
        return self.random.choice(AWKWARD.get(type(value), [value]))

    def real(self, name, method, path):
        if name == "group_id":
            return self.thing("groups")
        if path == "/api/people/{email}/delete":
            return self.make("leavers")
        if name != "id":
            return self.colleague.email if name == "email" else "tone"
        kind = path.split("/")[2]
        is_used_up = path.endswith("{id}") and method == "DELETE"
        if is_used_up or path.endswith("/restore") or kind in ("edits", "messages", "runs"):
            made = self.make(kind)
            if path.endswith(("/undo", "/redo")):
                self.admin.post(f"/api/{kind}/{made}/accept")
            if path.endswith("/redo"):
                self.admin.post(f"/api/{kind}/{made}/undo")
            return made
        return self.thing(kind)

    def thing(self, kind):
        if kind not in self.things:
            self.things[kind] = self.make(kind)
        return self.things[kind]

    def make(self, kind):
        admin, text = self.admin, b"Text\n\nOn Monday"

        def made(path, **body):
            return admin.post(f"/api/{path}", json=body).raise_for_status().json()

        def imported(name):
            return admin.post("/api/documents/import", files={"file": (name, text)}).json()

        if kind in ("documents", "trash"):
            document = imported("notes.md")["id"]
            if kind == "trash":
                admin.delete(f"/api/documents/{document}")
            return document
        document = self.thing("documents")
        inside = f"documents/{document}"
        own_name = f"Name {self.random.random()}"
        match kind:
            case "projects" | "conversations" | "memories":
                fields = {"projects": {"name": "Council"}, "memories": {"text": "Brief"}}
                return made(kind, **fields.get(kind, {}))["id"]
            case "folders":
                return made(f"projects/{self.thing('projects')}/folders", name=own_name)["id"]
            case "leavers":
                email = self.server.person(f"Leaver{self.random.getrandbits(32)}").email
                admin.patch(f"/api/people/{email}", json={"disabled": True}).raise_for_status()
                return email
            case "groups":
                return made(kind, name=own_name)["id"]
            case "files":
                files = f"/api/projects/{self.thing('projects')}/files"
                return admin.post(files, files={"file": picture(4, 4)}).json()["id"]
            case "edits":
                return made(f"{inside}/edits", changes=[{"append": "More"}], propose=True)["id"]
            case "comments":
                return made(f"{inside}/comments", text="Why?")["id"]
            case "recovered":
                with SyncClient(admin, document, "tab") as client:
                    client.send(wire.RECOVERED_TEXT, 1, f"7:{self.random.random()}", RECOVERED)
                    client.settle()
                return admin.get(f"/api/{inside}/recovered").json()[kind][-1]["id"]
            case "versions":
                version = made(f"{inside}/versions", name="Sent")["id"]
                made(f"{inside}/edits", changes=[{"append": "Since"}])
                return version
            case "links":
                return made(f"{inside}/links")["id"]
            case "templates":
                return made(kind, name=own_name, toml="")["id"]
            case "attachments":
                return made("attachments/text", text="Monday")["id"]
            case "assets":
                return admin.post(f"/api/{inside}/assets", files={"file": picture(4, 4)}).json()[
                    "src"
                ]
            case "runs":
                self.model.reset()
                self.model.calls("edit_document", changes=[{"append": "More"}], propose=True)
                return admin.run(document, "Add more")[0][1]["id"]
            case "messages":
                self.model.says("An answer")
                admin.chat(document, "Well?")
                return admin.thread(document)[-1]["id"]
            case "failed-imports":
                imported("notes.xlsx")
                return admin.get(f"/api/{kind}").json()["failures"][0]["id"]
            case "jobs" | "imports":
                imported("notes.md")
                return admin.get("/api/jobs").json()["jobs"][0]["id"]
            case "credentials":
                made(kind, label="Spare")
                listed = admin.get(f"/api/{kind}").json()[kind]
                return next(each["id"] for each in listed if each["label"] == "Spare")
        raise AssertionError(f"Say how to make one of {kind}.")


def configuration(token):
    return schemathesis.Config.from_dict(
        {
            "seed": SEED,
            "headers": {"Authorization": f"Bearer {token}"},
            "max-redirects": 0,
            "request-timeout": 60,
            "continue-on-failure": True,
            "suppress-health-check": ["all"],
            "checks": {"enabled": False, **{each: {"enabled": True} for each in CHECKS}},
            "generation": {
                "max-examples": EXAMPLES or 2,
                "no-shrink": True,
                "database": "none",
                "with-security-parameters": False,
            },
            "phases": {
                "examples": {"enabled": False},
                "coverage": {"enabled": bool(EXAMPLES), "unexpected-methods": []},
                "stateful": {"enabled": False},
            },
        }
    )


@pytest.mark.timeout(180 + 30 * EXAMPLES)
def test_no_generated_request_makes_the_server_fail_or_stray_from_its_description(
    tmp_path, model, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    statuses, reached, faults = Counter(), set(), {}
    with Server(tmp_path, {"HF_ENDPOINT": model.origin}) as server:
        admin = server.person("Administrator", admin=True)
        provider = {"kind": "compatible", "url": model.url, "model": "scripted"}
        admin.put("/api/admin/provider", json={"provider": provider}).raise_for_status()
        steering = Steering(server, admin, server.person("Colleague"), model)
        token = admin.post("/api/credentials", json={}).json()["token"]
        schema = schemathesis.openapi.from_url(
            f"{server.url}/api/openapi.json", config=configuration(token)
        ).exclude(path="/api/model/download")

        @schemathesis.hook
        def before_call(context, case, kwargs):
            steering.steer(case, kwargs)

        @schemathesis.hook
        def after_call(context, case, response):
            statuses[response.status_code] += 1
            if response.status_code < 300:
                reached.add(case.operation.label)
            # A model may fail. The store, which answers 503 too, has no reason to.
            if response.status_code >= 500 and not response.json()["code"].startswith("model_"):
                sent = f"{case.path_parameters!a} {case.query!a} {case.body!a}"
                faults[case.operation.label, response.text] = sent[:500]

        try:
            for event in from_schema(schema).execute():
                if isinstance(event, events.NonFatalError | events.FatalError):
                    error = getattr(event, "value", None) or event.exception
                    faults[getattr(event, "label", ""), type(error).__name__] = ascii(error)[:500]
                elif isinstance(event, events.ScenarioFinished):
                    for check in (c for each in event.recorder.checks.values() for c in each):
                        if found := check.failure_info:
                            faults[event.label, check.name] = found.failure.message[:500]
        finally:
            for hook in (before_call, after_call):
                schemathesis.hooks.unregister(hook)

        every = {each.ok().label for each in schema.get_all_operations()}
        print(f"{statuses.total()} cases: {dict(statuses)}. No success: {sorted(every - reached)}")
        assert not faults, "\n".join(f"{key}: {sent}" for key, sent in faults.items())
        assert len(reached) > 0.6 * len(every)
        still = admin.get("/api/session", headers={"Authorization": f"Bearer {token}"})
        assert still.json()["admin"]
