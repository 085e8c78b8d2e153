"""Health's three states, the metrics, and `coscribe doctor`."""

import asyncio
import json
import os
import re
import shutil
import time
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest
from prometheus_client.parser import text_string_to_metric_families

from coscribe.cli.doctor import doctor
from coscribe.features.diagnostics import health
from coscribe.features.diagnostics.catalogue import DIAGNOSTICS
from coscribe.features.diagnostics.doctor import examine
from coscribe.storage.databases import FILE_NAME
from tests.scripted_model import chunk
from tests.server_process import Server, clean_environment, coscribe, free_port
from tests.stores import POSTGRESQL, full_disk, query, using_store
from tests.sync_client import SyncClient

FRENCH = Path(__file__).parents[2] / "editor/src/features/admin/strings/diagnosticsInFrench.json"


@pytest.fixture
def server(tmp_path_factory):
    """It has no model, and no Redis on which other tests' servers would say that rights changed."""
    with Server(tmp_path_factory.mktemp("health"), {"COSCRIBE_REDIS_URL": ""}) as running:
        yield running


@pytest.fixture(autouse=True)
def no_settings(monkeypatch):
    """The doctor runs in this process too, and must try no model or address of the developer's."""
    for name in os.environ.keys() - clean_environment().keys():
        monkeypatch.delenv(name)


@pytest.fixture
def admin(server):
    return server.person("Admin", admin=True)


def until(admin, status, *faults):
    """The public answer, and the faults that an administrator is told of."""
    deadline = time.monotonic() + 15
    while (public := httpx.get(f"{admin.base_url}/api/health")).json() != {"status": status}:
        assert time.monotonic() < deadline, public.text
    assert public.status_code == (503 if status == "down" else 200)
    told = admin.get("/api/admin/health").json()
    assert "checks" in told, told
    found = [each["code"] for each in told["checks"] if each["state"] not in ("ok", "advice")]
    assert (told["status"], found) == (status, list(faults))
    return [each["code"] for each in told["checks"]]


def scrape(admin):
    families = text_string_to_metric_families(admin.get("/api/metrics").raise_for_status().text)
    return {(s.name, *s.labels.values()): s.value for each in families for s in each.samples}


def test_the_model_and_its_budget_degrade_health_until_they_are_mended(server, admin, model):
    assert "model_absent" in until(admin, "ok")
    chosen = {"provider": {"kind": "compatible", "url": model.url, "model": "big"}, "key": "k"}
    admin.put("/api/admin/provider", json=chosen).raise_for_status()
    document = admin.create("Text")
    model.fails(401)
    admin.chat(document, "Hello")
    until(admin, "degraded", "model_failing")
    model.passes_the_trial()
    admin.post("/api/admin/provider/test").raise_for_status()
    admin.put("/api/admin/budget", json={"monthly": 1})
    assert "budget_unpriced" in until(admin, "ok")
    assert len(model.requests) == 3
    written = scrape(admin)["coscribe_model_tokens_total", "output", "big"]

    admin.put("/api/admin/budget", json={"monthly": 1, "prices": {"big": {"input": 2000}}})
    counted = {"choices": [], "usage": {"prompt_tokens": 1000, "completion_tokens": 7}}
    model.streams(chunk(content="Yes."), chunk("stop"), counted)
    admin.chat(document, "Well?")
    until(admin, "degraded", "budget_spent")
    assert scrape(admin).items() >= {
        ("coscribe_health", "degraded"): 1,
        ("coscribe_health", "ok"): 0,
        ("coscribe_model_calls_total", "big"): 3,
        ("coscribe_model_tokens_total", "output", "big"): written + 7,
        ("coscribe_model_cost_total", "big"): 2,
        ("coscribe_model_failures_total", "model_refused"): 1,
        ("coscribe_requests_total", "POST", "/api/documents/{id}/chat", "200"): 2,
        ("coscribe_request_seconds_count", "POST", "/api/documents/{id}/chat"): 2,
    }.items()  # fmt: skip
    admin.put("/api/admin/budget", json={})

    (server.data / "secret.key").unlink()
    until(admin, "degraded", "key_unreadable")
    chosen["provider"]["url"] = f"http://127.0.0.1:{free_port()}/v1"
    admin.put("/api/admin/provider", json=chosen).raise_for_status()
    admin.search("Text")
    admin.put("/api/admin/meaning", json={"model": "vectors"}).raise_for_status()
    until(admin, "degraded", "meaning_failing")
    assert admin.get("/api/admin/meaning").json()["error_code"] == "model_unreachable"
    admin.put("/api/admin/provider", json={"provider": {"kind": "embedded"}})
    until(admin, "ok")

    behind_tls = admin.get("/api/admin/health", headers={"Referer": "https://docs.example.org/"})
    assert behind_tls.json()["checks"][-1]["code"] == "proxy_hides_https"


def test_failing_commits_degrade_it_and_a_lost_store_takes_it_down(server, admin, author):
    until(admin, "ok")
    with SyncClient(author, author.create("Text")) as typist:
        with full_disk(server):
            typist.type("more")
            until(admin, "degraded", "saving_fails")
        until(admin, "ok")
        figures = scrape(admin)
    assert (figures["coscribe_sockets",], figures["coscribe_rooms",]) == (1, 1)
    assert min(figures["coscribe_commits_total",], figures["coscribe_commit_failures_total",]) >= 1
    assert figures["process_resident_memory_bytes",] > 1e7

    query(server.data, "ALTER TABLE account RENAME TO away")
    try:
        until(admin, "down", "store_down")
        failed = author.get("/api/documents")
        assert failed.json()["request_id"] in admin.get("/api/admin/errors").text
        assert scrape(admin)["coscribe_health", "down"] == 1
        assert author.get("/api/admin/errors").status_code == 503
    finally:
        query(server.data, "ALTER TABLE away RENAME TO account")
    until(admin, "ok")


def test_a_nearly_full_disk_degrades_it(tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=499_000_000))
    assert [(each.code, each.state) for each in health.disk(tmp_path)] == [("disk_low", "degraded")]


def test_the_doctor_passes_a_sound_server_beside_which_it_runs(server, model):
    model.passes_the_trial()
    result = coscribe("doctor", "--data", server.data, env=model.env | {"COSCRIBE_URL": server.url})
    assert (result.returncode, result.stderr) == (0, ""), result.stdout
    assert "scripted answered a test" in result.stdout
    assert "WebSockets get through" in result.stdout


@asynccontextmanager
async def proxy(server, pattern, replacement):
    """A reverse proxy that is set up wrongly."""

    async def carry(reader, writer):
        with suppress(ConnectionError):
            while data := await reader.read(65536):
                writer.write(re.sub(pattern, replacement, data))
        writer.close()

    async def accept(reader, writer):
        behind = await asyncio.open_connection("127.0.0.1", server.port)
        await asyncio.gather(carry(reader, behind[1]), carry(behind[0], writer))

    async with await asyncio.start_server(accept, "127.0.0.1", 0) as listening:
        yield f"http://127.0.0.1:{listening.sockets[0].getsockname()[1]}"


async def test_the_doctor_names_each_fault(server, model, tmp_path, monkeypatch):
    data, closed = tmp_path / "data", f"127.0.0.1:{free_port()}"
    using_store(data, monkeypatch)

    async def faults(**settings):
        with monkeypatch.context() as patch:
            for name, value in settings.items():
                patch.setenv(name if name.endswith("_PROXY") else f"COSCRIBE_{name}", value)
            findings = [each async for each in examine(data)]
        assert "hunter2" not in str(findings)
        return [each.code for each in findings if each.is_fault]

    assert await faults() == []
    model.says("No.")
    assert await faults(
        MODEL_URL=model.url,
        REDIS_URL=f"redis://:hunter2@{closed}",
        SMTP_URL=f"smtp://user:hunter2@{closed}",
        MAIL_FROM="coscribe@example.org",
        OIDC_ISSUER=f"http://{closed}",
        OIDC_CLIENT_ID="coscribe",
        URL=f"http://{closed}",
        PROXIES="10.0.0.0/8, nginx",
    ) == [
        *["model_without_tools", "redis_down", "mail_unreachable", "sign_on_unreachable"],
        *["url_unreachable", "proxies_malformed"],
    ]
    assert await faults(MODEL_URL=f"http://{closed}", SIGN_UP="maybe") == [
        "model_trial_failed",
        "setting_wrong",
    ]
    assert await faults(ALL_PROXY=f"socks://user:hunter2@{closed}") == ["outgoing_proxy_unusable"]
    async with proxy(server, rb"Host: \S+", b"Host: 127.0.0.1") as url:
        assert await faults(URL=url) == ["proxy_drops_host"]
    async with proxy(server, rb"Upgrade: \S+\r\n", b"") as url:
        assert await faults(URL=url) == ["proxy_drops_sockets"]

    if not POSTGRESQL:
        ((page,),) = query(data, "SELECT rootpage FROM sqlite_master WHERE name = 'document'")
        with (data / FILE_NAME).open("r+b") as file:
            file.seek((page - 1) * 4096)
            file.write(b"\xff" * 4096)
        for path in (data, data / FILE_NAME):
            path.chmod(0o755)
        assert await faults() == ["store_damaged", "store_exposed"]


def test_the_doctor_fails_on_a_store_of_a_newer_release(server, monkeypatch, capsys):
    using_store(server.data, monkeypatch)
    ((present,),) = query(server.data, "SELECT version_num FROM alembic_version")
    query(server.data, "UPDATE alembic_version SET version_num = '9999'")
    status = doctor.main(["--data", str(server.data)], standalone_mode=False)
    query(server.data, "UPDATE alembic_version SET version_num = :present", present=present)
    assert (status, "upgrade Coscribe" in capsys.readouterr().out) == (1, True)


def test_every_finding_has_a_french_sentence():
    codes = {code for each in DIAGNOSTICS.values() for code in each}
    assert json.loads(FRENCH.read_text("utf-8")).keys() == codes
