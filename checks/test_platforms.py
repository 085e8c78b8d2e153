"""On every platform and Python that we support, an install needs no compiler."""

import os
import subprocess
import sys
import tomllib

import pytest
from packaging.specifiers import SpecifierSet

from checks.shared_material import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
PYTHONS = list(
    SpecifierSet(PROJECT["project"]["requires-python"]).filter(f"3.{n}" for n in range(20))
)
PLATFORMS = [
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "x86_64-pc-windows-msvc",
]
WINDOWS_ON_ARM = "aarch64-pc-windows-msvc"
PURE_PYTHON_WITHOUT_A_WHEEL = "odfpy"


def uv(*arguments, stdin=""):
    return subprocess.run(
        ["uv", "--quiet", *arguments],
        input=stdin,
        cwd=ROOT,
        env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": "14.0"},
        capture_output=True,
        text=True,
    )


def resolve(platform, python, *arguments, stdin):
    target = ["--python", sys.executable, "--python-platform", platform, "--python-version", python]
    return uv("pip", "compile", "-", "--no-annotate", *target, *arguments, stdin=stdin)


def find_wheels(platform, python, pins):
    """Versions are pinned first, or uv would go back to whichever older one has a wheel."""
    assert pins.returncode == 0, pins.stderr
    assert "pycrdt==" in pins.stdout
    wheels_only = ["--only-binary", ":all:", "--no-binary", PURE_PYTHON_WITHOUT_A_WHEEL]
    return resolve(platform, python, "--no-deps", *wheels_only, stdin=pins.stdout)


@pytest.fixture(scope="module")
def locked():
    return uv("export", "--locked", "--all-extras", "--no-emit-project", "--no-hashes")


@pytest.mark.parametrize("python", PYTHONS)
@pytest.mark.parametrize("platform", PLATFORMS)
def test_the_locked_versions_that_uv_run_takes_have_wheels(platform, python, locked):
    found = find_wheels(platform, python, locked)
    assert found.returncode == 0, found.stderr


@pytest.mark.parametrize("python", PYTHONS)
@pytest.mark.parametrize("platform", PLATFORMS)
def test_the_newest_versions_that_uv_tool_install_takes_have_wheels(platform, python):
    to_build = "\n".join(PROJECT["build-system"]["requires"])
    newest = resolve(platform, python, "pyproject.toml", "--all-extras", stdin=to_build)
    found = find_wheels(platform, python, newest)
    assert found.returncode == 0, found.stderr


def test_windows_on_arm_still_needs_the_x86_python_that_the_manual_names(locked):
    assert "no usable wheels" in find_wheels(WINDOWS_ON_ARM, PYTHONS[-1], locked).stderr
