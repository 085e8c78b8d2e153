"""What is committed, installed away from the checkout, with no working Node on PATH."""

import os
import shutil
import subprocess

import pytest

from checks.shared_material import ROOT
from tests.exported_text import exported_text
from tests.server_process import Server, clean_environment

pytestmark = pytest.mark.timeout(600)


def uv_without_node(folder):
    """It installs commands in `folder`/bin."""
    tools = folder / "path"
    tools.mkdir()
    for name in ("node", "npm", "npx"):
        (tools / name).symlink_to(shutil.which("false"))
    env = clean_environment(
        PATH=f"{tools}{os.pathsep}{os.environ['PATH']}",
        UV_TOOL_DIR=str(folder / "tools"),
        UV_TOOL_BIN_DIR=str(folder / "bin"),
    )
    return lambda *arguments: subprocess.run(["uv", *arguments], env=env, cwd=folder, check=True)


def test_a_copy_installed_from_git_serves_the_editor_and_exports(tmp_path, window_of):
    uv_without_node(tmp_path)("tool", "install", f"git+{ROOT.as_uri()}")
    with Server(tmp_path, command=tmp_path / "bin" / "coscribe") as server:
        person = server.person("Author")
        window = window_of(person, person.create("Bonjour\n"))
        window.type(" à tous", after="Bonjour")
        window.saved()
        for format in ("pdf", "docx", "odt", "md"):
            assert "Bonjour à tous" in exported_text(format, person.export(window.document, format))
