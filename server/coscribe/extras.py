"""The optional parts of an install: which are missing, and the one command that adds them."""

import json
import platform
import shlex
import subprocess
import sys
import tomllib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from coscribe.errors import Unavailable
from coscribe_document.causes import Explanation, explain


class MissingExtra(Unavailable):
    code = "missing_extra"


@dataclass(frozen=True, slots=True, eq=False)
class Part:
    name: Explanation | str
    extra: str
    """Its name under `optional-dependencies` in pyproject.toml."""
    modules: tuple[str, ...]
    has_wheels: bool = True
    """False if no build of it exists for this machine, so that its extra installs without it."""

    @property
    def is_missing(self) -> bool:
        return not all(find_spec(module) for module in self.modules)


CSS = Part(explain("part_css", "PDFs with a stylesheet"), "css", ("weasyprint", "ziamath"))
POSTGRESQL = Part("PostgreSQL", "postgresql", ("psycopg",))
REDIS = Part("Redis", "redis", ("redis",))
SEMANTIC_SEARCH = Part(explain("part_semantic", "search by meaning"), "semantic", ("numpy",))
LOCAL_EMBEDDING = Part(
    explain("part_local_embedding", "search by meaning with a local model"),
    "semantic",
    ("numpy", "onnxruntime", "tokenizers"),
    has_wheels=(sys.platform, platform.machine()) != ("darwin", "x86_64"),
)
PARTS = (CSS, POSTGRESQL, REDIS, SEMANTIC_SEARCH, LOCAL_EMBEDDING)


def require(*parts: Part) -> None:
    """Raises MissingExtra, with one command for all of these parts that are missing."""
    missing = [part for part in dict.fromkeys(parts) if part.is_missing]
    for part in missing:
        if not part.has_wheels:
            raise MissingExtra(
                "extra_not_built",
                "This kind of machine has no build of what {part} needs.",
                part=part.name,
            )
    if missing:
        raise MissingExtra(
            "extra_missing",
            "Coscribe was installed without what it needs for {parts:and}. "
            "Add it with `{command}`.",
            parts=[part.name for part in missing],
            command=command_to_add(*missing),
        )


@contextmanager
def explaining_absence(part: Part) -> Iterator[None]:
    """Turns a library's failure to import this part into MissingExtra."""
    try:
        yield
    except ModuleNotFoundError as error:
        if (error.name or "").partition(".")[0] in part.modules:
            require(part)
        raise


def command_to_add(*parts: Part) -> str:
    """Returns the shell command that suits the way in which this copy was installed."""
    installed = distribution("coscribe")
    origin = json.loads(installed.read_text("direct_url.json") or "{}")
    # `uv tool install` removes the extras that it is not given.
    present = [part for part in PARTS if not part.is_missing]
    extras = ",".join(sorted({part.extra for part in (*parts, *present)}))
    requirement = f"coscribe[{extras}]" + (_source(origin) or f"=={installed.version}")
    environment = Path(sys.prefix)
    receipt = environment / "uv-receipt.toml"

    if (installed.read_text("INSTALLER") or "").strip() != "uv":
        return _quoted([sys.executable, "-m", "pip", "install", requirement])
    if receipt.is_file():
        # Left to choose, uv may take another Python, which a service's user cannot read.
        words = ["uv", "tool", "install", "--python", sys.base_prefix, requirement]
        return _tool_folders(receipt) + _quoted(words)
    if environment.parent.name.startswith("archive-v"):  # That is uv's cache, where uvx installs.
        return _quoted(["uvx", "--from", requirement, "coscribe", "serve"])
    if environment.name == ".venv" and origin.get("url") == environment.parent.as_uri():
        options = sorted({f"--extra={part.extra}" for part in parts})
        return _quoted(["uv", "sync", "--project", str(environment.parent), "--inexact", *options])
    return _quoted(["uv", "pip", "install", "--python", sys.executable, requirement])


def _source(origin: dict[str, Any]) -> str:
    """Turns what an installer recorded (PEP 610) back into the end of a requirement."""
    if not origin:
        return ""
    repository = origin.get("vcs_info")
    if not repository:
        return f" @ {origin['url']}"
    revision = repository.get("requested_revision")
    return f" @ {repository['vcs']}+{origin['url']}" + (f"@{revision}" if revision else "")


def _tool_folders(receipt: Path) -> str:
    """Returns the variables that lead uv to a tool outside its usual folder, as a service is."""
    tools = receipt.parent.parent
    if tools.match("uv/tools") or sys.platform == "win32":
        return ""
    entry_point = tomllib.loads(receipt.read_text("utf-8"))["tool"]["entrypoints"][0]
    commands = Path(entry_point["install-path"]).parent
    return f"UV_TOOL_DIR={shlex.quote(str(tools))} UV_TOOL_BIN_DIR={shlex.quote(str(commands))} "


def _quoted(words: Iterable[str]) -> str:
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)
