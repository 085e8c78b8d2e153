"""Markdown to blocks and back, for what is pasted and copied. Nothing is stored."""

import asyncio

from pydantic_core import to_json as serialise
from typing_extensions import TypedDict

from coscribe.api_types import Block
from coscribe.jobs.workers import in_worker
from coscribe_document.editing.excerpts import write_excerpt
from coscribe_document.errors import Notice
from coscribe_document.markdown import read_markdown
from coscribe_document.markdown.definitions import definitions_in
from coscribe_document.tree_json import Json, blocks_from_json, to_json

_QUICK_BYTES = 100_000
"""Up to this size a thread does it, so that a person never waits behind a long export."""


class PastedBlocks(TypedDict):
    content: list[Block]
    warnings: list[Notice]


async def read(markdown: str, definitions: list[Json], at_start: bool) -> PastedBlocks:
    run = asyncio.to_thread if len(markdown) <= _QUICK_BYTES else in_worker
    return await run(_read, markdown, definitions, at_start)


async def write(content: list[Json]) -> str:
    run = asyncio.to_thread if len(serialise(content)) <= _QUICK_BYTES else in_worker
    return await run(_write, content)


def _read(markdown: str, definitions: list[Json], at_start: bool) -> PastedBlocks:
    defined = list(definitions_in(blocks_from_json(definitions)))
    tree, notices = read_markdown(markdown, definitions=defined, fragment=not at_start)
    return {"content": [to_json(block) for block in tree.content], "warnings": notices}


def _write(content: list[Json]) -> str:
    return write_excerpt(blocks_from_json(content))
