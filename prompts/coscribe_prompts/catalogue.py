"""The text files that prompts are made of."""

import json
from collections.abc import Set
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

_FILES = files(__package__)


@dataclass(frozen=True, slots=True)
class Block:
    """A file of `blocks/`. It answers one question, whenever all its conditions hold."""

    name: str
    version: int
    question: str
    when: frozenset[str]
    replaces: str | None
    text: str


def _names(folder: str) -> list[str]:
    return sorted(each.name for each in (_FILES / folder).iterdir())


def _block(file_name: str) -> Block:
    head, _, text = (_FILES / "blocks" / file_name).read_text("utf-8").partition("\n\n")
    fields = dict(line.split(": ", 1) for line in head.splitlines())
    return Block(
        name=file_name.removesuffix(".txt"),
        version=int(fields["version"]),
        question=fields["question"],
        when=frozenset(fields["when"].split(", ")),
        replaces=fields.get("replaces"),
        text=text.strip(),
    )


def _json(*path: str) -> Any:
    return json.loads(_FILES.joinpath("/".join(path)).read_bytes())


BLOCKS = [_block(name) for name in _names("blocks")]
REWRITE_EXAMPLES: list[dict[str, str]] = _json("examples", "rewrite.json")
EXAMPLES: dict[str, list[list[str]]] = {
    task: _json("examples", f"{task}.json") for task in ("sort", "choose", "add", "quote")
}
"""Questions and their answers, which show a small model how to do each of its tasks."""
ACTIONS: dict[str, str] = _json("actions.json")
"""The instruction behind each ready action, and those added to a small model's messages."""


def blocks_for(conditions: Set[str]) -> list[Block]:
    fitting = [block for block in BLOCKS if block.when <= conditions]
    replaced = {block.replaces for block in fitting}
    return [block for block in fitting if block.name not in replaced]
