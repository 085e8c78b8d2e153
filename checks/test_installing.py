"""What is committed, installed away from the checkout, with no working Node on PATH."""

import os
import re
import shutil
import subprocess

import pytest

from checks.shared_material import ROOT
from tests.exported_text import exported_text
from tests.server_process import Server, clean_environment

pytestmark = pytest.mark.timeout(600)


def environment_without_node(folder):
    tools = folder / "path"
    tools.mkdir()
    for name in ("node", "npm", "npx"):
        (tools / name).symlink_to(shutil.which("false"))
    return clean_environment(PATH=f"{tools}{os.pathsep}{os.environ['PATH']}")


def uv_without_node(folder):
    """It installs commands in `folder`/bin."""
    env = environment_without_node(folder)
    env["UV_TOOL_DIR"] = str(folder / "tools")
    env["UV_TOOL_BIN_DIR"] = str(folder / "bin")
    return lambda *arguments: subprocess.run(["uv", *arguments], env=env, cwd=folder, check=True)


def test_a_copy_installed_from_git_serves_the_editor_and_exports(tmp_path, window_of):
    uv_without_node(tmp_path)("tool", "install", f"git+{ROOT.as_uri()}")
    command = tmp_path / "bin" / "coscribe"
    with Server(tmp_path, command=command) as server:
        person = server.person("Author")
        window = window_of(person, person.create("Bonjour\n"))
        window.type(" à tous", after="Bonjour")
        window.saved()
        for format in ("pdf", "docx", "odt", "md"):
            assert "Bonjour à tous" in exported_text(format, person.export(window.document, format))
    add_the_css_extra_as_told([command], tmp_path)


def test_a_clone_runs_with_no_extra_and_no_tool_of_ours_until_one_is_added(tmp_path):
    clone = tmp_path / "clone"
    subprocess.run(["git", "clone", "--quiet", ROOT, clone], check=True)
    add_the_css_extra_as_told(["uv", "run", "--project", clone, "coscribe"], tmp_path)
    (packages,) = clone.glob(".venv/lib/*/site-packages")
    unwanted = ("numpy", "psycopg", "redis", "httpx", "pytest", "playwright")
    assert [name for name in unwanted if (packages / name).exists()] == []


def add_the_css_extra_as_told(coscribe, folder):
    """Exports with a stylesheet, runs the command that the refusal gives, and exports again."""
    folder = folder / "css"
    folder.mkdir()
    (folder / "note.md").write_text("Bonjour\n")
    options = {"cwd": folder, "env": environment_without_node(folder), "text": True}
    stylesheet = "stylesheet=p::after { content: ' en CSS' }"
    export = [*coscribe, "export", "note.md", "--to", "pdf", "--out", "out", "--set", stylesheet]

    refused = subprocess.run(export, capture_output=True, **options)
    told = re.search("Add it with `(.*)`", refused.stderr)
    assert (refused.returncode, bool(told)) == (1, True), refused.stderr
    subprocess.run(told[1], shell=True, check=True, **options)
    subprocess.run(export, check=True, **options)
    assert "Bonjour en CSS" in exported_text("pdf", (folder / "out/note.pdf").read_bytes())
