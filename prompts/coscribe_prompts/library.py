"""The text files that prompts are made of."""

import json
from collections.abc import Set
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

_FILES = files(__package__)


@dataclass(frozen=True, slots=True)
class Block:
    """A file of `blocks/`: the one question that it answers, when it applies, and its text."""

    name: str
    question: str
    when: frozenset[str]
    text: str


def _block(name: str) -> Block:
    head, _, text = (_FILES / "blocks" / name).read_text("utf-8").partition("\n\n")
    fields = dict(line.split(": ", 1) for line in head.splitlines())
    return Block(name, fields["question"], frozenset(fields["when"].split(", ")), text.strip())


BLOCKS = [_block(name) for name in sorted(each.name for each in (_FILES / "blocks").iterdir())]
TOOLS: list[dict[str, Any]] = [
    {"type": "function", "function": json.loads(each.read_bytes())}
    for each in sorted((_FILES / "tools").iterdir(), key=lambda each: each.name)
]
REWRITE_EXAMPLES: list[dict[str, str]] = json.loads((_FILES / "rewrite_examples.json").read_bytes())


def blocks_for(conditions: Set[str]) -> list[Block]:
    return [block for block in BLOCKS if block.when <= conditions]
