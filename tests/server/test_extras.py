"""An install that lacks an optional part says how to add it, and changes nothing meanwhile."""

import json
import shlex
import sys
import tomllib
from contextlib import closing
from dataclasses import replace
from importlib.metadata import PathDistribution
from pathlib import Path

import pytest

from coscribe import extras
from coscribe.storage.backups import restoring, writing
from coscribe.storage.databases import FILE_NAME
from coscribe.storage.formats import CURRENT
from coscribe.storage.store import Store
from coscribe_document.crdt.replica import Replica
from coscribe_document.markdown import read_markdown
from tests import rich_store
from tests.server_process import Server, coscribe
from tests.stores import SQLITE, run_sql

MODULES = sorted({module for part in extras.PARTS for module in part.modules})
STYLED = "---\ncoscribe:\n  overrides:\n    stylesheet: 'p { color: red }'\n---\n\nText\n"
CHOOSE_LOCAL = """INSERT INTO setting VALUES ('meaning', '{"model": "local", "url": ""}')"""


@pytest.fixture
def no_extras(monkeypatch):
    """This process can import none of them, and has no setting of the developer's."""
    for name in ("DATABASE_URL", "REDIS_URL", "EMBEDDING_MODEL"):
        monkeypatch.delenv(f"COSCRIBE_{name}", raising=False)
    for module in MODULES:
        monkeypatch.setitem(sys.modules, module, None)


@pytest.fixture
def bare(tmp_path):
    """Settings under which a command and its workers can import none of them."""
    folder = tmp_path / "site"
    folder.mkdir()
    hiding = f"import sys; sys.modules.update(dict.fromkeys({MODULES}))"
    (folder / "sitecustomize.py").write_text(hiding)
    return SQLITE | {"PYTHONPATH": str(folder)}


@pytest.fixture
def old_store(tmp_path):
    rich_store.load(rich_store.DUMPS / "0004.sql", tmp_path / "data")
    return tmp_path / "data"


def sql(data, statement, **parameters):
    return run_sql(f"sqlite:///{data / FILE_NAME}", statement, **parameters)


def write_in_a_document(data, markdown):
    ((document,),) = sql(data, "SELECT min(id) FROM document")
    sql(data, "DELETE FROM log_entry WHERE document_id = :id", id=document)
    insert = (
        "INSERT INTO log_entry (document_id, seq, kind, data, authors) "
        "VALUES (:id, 1, 'snapshot', :update, '[]')"
    )
    sql(data, insert, id=document, update=Replica().patch(read_markdown(markdown).tree))


def style_a_template(data):
    sql(data, """UPDATE saved_template SET parameters = '{"stylesheet": "p {}"}'""")


def assert_not_upgraded(data):
    assert sql(data, "SELECT * FROM alembic_version") == [("0004",)]
    assert list(data.glob("*.backup")) == []


def test_each_extra_of_the_package_is_one_that_the_server_can_ask_for():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
    declared = project["project"]["optional-dependencies"]
    names = sorted({part.extra for part in extras.PARTS})
    assert declared.pop("all") == [f"coscribe[{','.join(names)}]"]
    assert sorted(declared) == names


@pytest.mark.parametrize(
    ("use", "extra"),
    [
        (lambda data: sql(data, CHOOSE_LOCAL), "semantic"),
        (style_a_template, "css"),
        (lambda data: write_in_a_document(data, STYLED), "css"),
    ],
    ids=["local search", "template", "document"],
)
def test_a_store_or_its_backup_is_not_upgraded_without_an_extra_that_it_uses(
    old_store, tmp_path, no_extras, use, extra
):
    use(old_store)
    with pytest.raises(extras.MissingExtra, match=f"`.*{extra}.*`"):
        Store(old_store)
    assert_not_upgraded(old_store)

    writing.back_up(old_store, "", tmp_path / "backup", force=False)
    with pytest.raises(extras.MissingExtra, match=f"`.*{extra}.*`"):
        restoring.restore(tmp_path / "elsewhere", "", tmp_path / "backup")
    assert not (tmp_path / "elsewhere").exists()


def test_a_store_that_only_speaks_of_stylesheets_is_upgraded(old_store, no_extras):
    write_in_a_document(old_store, "We could try a stylesheet.\n")
    Store(old_store).close()
    assert sql(old_store, "SELECT * FROM alembic_version") == [(CURRENT,)]


def test_a_part_that_has_no_wheel_says_so_and_does_not_hold_up_an_upgrade(
    old_store, no_extras, monkeypatch
):
    unbuilt = replace(extras.LOCAL_EMBEDDING, has_wheels=False)
    monkeypatch.setattr(extras, "LOCAL_EMBEDDING", unbuilt)
    with pytest.raises(extras.MissingExtra, match=r"has no build of .* a local model"):
        extras.require(unbuilt)
    sql(old_store, CHOOSE_LOCAL)
    with closing(Store(old_store)):
        assert sql(old_store, "SELECT * FROM alembic_version") == [(CURRENT,)]


def test_settings_that_need_extras_get_one_command_for_them_all(old_store, tmp_path, bare):
    env = bare | {
        "COSCRIBE_DATABASE_URL": f"postgresql:///coscribe?host={tmp_path}",
        "COSCRIBE_REDIS_URL": f"unix://{tmp_path}/redis",
        "COSCRIBE_EMBEDDING_MODEL": "local",
    }
    for command in (["serve", "--port", "0"], ["move-store"]):
        refused = coscribe(*command, "--data", old_store, env=env, timeout=60)
        assert (refused.returncode, refused.stderr.count("\n")) == (1, 1), refused.stderr
        _, told, _ = refused.stderr.split("`")
        assert [name for name in ("postgresql", "redis", "semantic") if name not in told] == []
    assert_not_upgraded(old_store)

    examined = coscribe("doctor", "--data", old_store, env=env).stdout.splitlines()
    wrong = {line.split()[1]: line for line in examined if "installed" in line}
    for subject, extra in (("store", "postgresql"), ("redis", "redis"), ("meaning", "semantic")):
        assert wrong[subject].startswith("wrong")
        assert extra in wrong[subject].split("`")[1]


def test_a_server_without_extras_works_and_says_what_it_cannot_do(tmp_path, bare):
    server = Server(tmp_path, bare)
    with server:
        admin = server.person("Admin", admin=True)

        def commands():
            checks = admin.get("/api/admin/health").json()["checks"]
            return {c["code"]: c["values"]["command"] for c in checks if "command" in c["values"]}

        assert commands().keys() == {"css_not_installed"}
        assert admin.export(admin.create("Walrus"), "pdf").startswith(b"%PDF")
        styled = admin.create(STYLED)
        assert b"color: red" in admin.export(styled, "html")
        for refused in (
            admin.get(f"/api/documents/{styled}/export", params={"format": "pdf"}),
            admin.put("/api/admin/meaning", json={"model": "local"}),
        ):
            assert (refused.status_code, refused.json()["code"]) == (503, "missing_extra")
        reader = server.person("Reader")
        admin.share(styled, reader, "viewer")
        refusal = reader.get(f"/api/documents/{styled}/export", params={"format": "pdf"}).json()
        assert refusal["cause"] == {"key": "extra_missing_for_export", "parameters": {}}
        assert admin.get("/api/health").json() == {"status": "ok"}
        assert "has a stylesheet" in coscribe("doctor", "--data", server.data, env=bare).stdout

        template = {"name": "House", "toml": 'stylesheet = "p {}"'}
        admin.post("/api/templates", json=template).raise_for_status()
        sql(server.data, CHOOSE_LOCAL)
        assert "css" in commands()["css_needed"]
        assert "semantic" in commands()["meaning_not_installed"]
        assert admin.get("/api/health").json() == {"status": "degraded"}
        assert len(admin.search("walrus")) == 1


GIT = {"url": "https://example.org/c", "vcs_info": {"vcs": "git", "requested_revision": "v2"}}
FROM_GIT = "'coscribe[css,redis] @ git+https://example.org/c@v2'"
AS_A_TOOL = f"uv tool install --python {shlex.quote(sys.base_prefix)} {FROM_GIT}"


@pytest.mark.parametrize(
    ("installer", "prefix", "origin", "command"),
    [
        ("uv", "share/uv/tools/coscribe", GIT, AS_A_TOOL),
        (
            "uv",
            "opt/coscribe",
            GIT,
            f"UV_TOOL_DIR=ROOT/opt UV_TOOL_BIN_DIR=/usr/bin {AS_A_TOOL}",
        ),
        ("uv", "cache/archive-v0/a1", GIT, f"uvx --from {FROM_GIT} coscribe serve"),
        (
            "uv",
            "clone/.venv",
            {"url": "file://ROOT/clone"},
            "uv sync --project ROOT/clone --inexact --extra=css",
        ),
        ("uv", "venv", GIT, f"uv pip install --python PYTHON {FROM_GIT}"),
        ("pip", "venv", {}, "PYTHON -m pip install 'coscribe[css,redis]==2.0'"),
    ],
)
def test_the_command_suits_the_install_and_keeps_the_extras_that_it_has(
    tmp_path, no_extras, monkeypatch, installer, prefix, origin, command
):
    environment = tmp_path / prefix
    environment.mkdir(parents=True)
    (environment / "METADATA").write_text("Name: coscribe\nVersion: 2.0\n")
    (environment / "INSTALLER").write_text(installer)
    (environment / "direct_url.json").write_text(json.dumps(origin).replace("ROOT", str(tmp_path)))
    if environment.name == "coscribe":
        receipt = '[tool]\nentrypoints = [{ install-path = "/usr/bin/coscribe" }]'
        (environment / "uv-receipt.toml").write_text(receipt)
    monkeypatch.setattr(extras, "distribution", lambda _: PathDistribution(environment))
    monkeypatch.setattr(sys, "prefix", str(environment))
    monkeypatch.delitem(sys.modules, "redis")
    expected = command.replace("ROOT", str(tmp_path)).replace("PYTHON", shlex.quote(sys.executable))
    assert extras.command_to_add(extras.CSS) == expected
