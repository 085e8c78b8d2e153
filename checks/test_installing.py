"""What is committed, installed away from the checkout, with no working Node on PATH."""

import os
import shutil
import subprocess

import pytest

from checks.shared_material import ROOT
from tests.exported_text import exported_text
from tests.server_process import Server, clean_environment

pytestmark = pytest.mark.timeout(600)


@pytest.fixture
def uv(tmp_path):
    tools = tmp_path / "path"
    tools.mkdir()
    for name in ("node", "npm", "npx"):
        (tools / name).symlink_to(shutil.which("false"))
    env = clean_environment(
        PATH=f"{tools}{os.pathsep}{os.environ['PATH']}",
        UV_TOOL_DIR=str(tmp_path / "tools"),
        UV_TOOL_BIN_DIR=str(tmp_path / "bin"),
    )
    return lambda *arguments: subprocess.run(["uv", *arguments], env=env, cwd=tmp_path, check=True)


def from_wheel(uv, folder):
    subprocess.run(["git", "clone", "--quiet", ROOT, folder / "clone"], check=True)
    uv("build", "clone", "--out-dir", "dist")
    shutil.rmtree(folder / "clone")
    uv("tool", "install", *(folder / "dist").glob("*.whl"))


def from_git(uv, _):
    uv("tool", "install", f"git+{ROOT.as_uri()}")


@pytest.mark.parametrize("install", [from_wheel, from_git])
def test_an_installed_copy_serves_the_editor_and_exports(install, uv, tmp_path, window_of):
    install(uv, tmp_path)
    with Server(tmp_path, command=tmp_path / "bin" / "coscribe") as server:
        person = server.person("Author")
        window = window_of(person, person.create("Bonjour\n"))
        window.type(" à tous", after="Bonjour")
        window.saved()
        for format in ("pdf", "docx", "odt", "md"):
            assert "Bonjour à tous" in exported_text(format, person.export(window.document, format))
