"""What a document says about itself: its front matter and its title."""

from collections.abc import Iterable
from typing import Any

import yaml

from coscribe_document.errors import DocumentError
from coscribe_document.tree import Node, whole_characters

MAX_CHARACTERS = 100_000
MAX_TITLE_CHARACTERS = 300


class BadFrontMatter(DocumentError):
    code = "bad_front_matter"


class _TextLoader(yaml.BaseLoader):
    """Reads every value as text, so `lang: no` and `date: 2026-03-12` stay as typed."""

    def compose_node(self, parent: yaml.Node | None, index: yaml.Node | int | None) -> yaml.Node:
        if self.check_event(yaml.AliasEvent):
            raise BadFrontMatter("The front matter uses a YAML alias: write the value out.")
        return super().compose_node(parent, index)

    def construct_scalar(self, node: yaml.ScalarNode) -> str:
        return whole_characters(super().construct_scalar(node))


def read_fields(blocks: Iterable[Node]) -> dict[str, Any]:
    """The front matter of a document's blocks, as text, lists and dictionaries; {} if none."""
    first = next(iter(blocks), None)
    if first is None or first.type != "frontMatter":
        return {}
    source = first.plain_text()
    if len(source) > MAX_CHARACTERS:
        raise BadFrontMatter(f"The front matter is over {MAX_CHARACTERS:,} characters.")
    try:
        fields = yaml.load(source, _TextLoader)
    except (yaml.YAMLError, RecursionError, ValueError, OverflowError) as error:
        place = getattr(error, "problem_mark", None)
        where = f" at its line {place.line + 1}" if place else ""
        raise BadFrontMatter(f"The front matter is not valid YAML{where}.") from None
    return fields if isinstance(fields, dict) else {}


def title_of(blocks: Iterable[Node]) -> str:
    """The front matter's title, else the first heading's, as plain text; "" if neither."""
    for index, block in enumerate(blocks):
        found: Any = block.plain_text() if block.type == "heading" else ""
        if index == 0 and block.type == "frontMatter":
            try:
                found = read_fields([block]).get("title")
            except BadFrontMatter:
                continue  # Half-typed front matter has no title yet; an export reports the fault.
        if isinstance(found, str) and found.strip():
            return " ".join(found.split())[:MAX_TITLE_CHARACTERS]
    return ""
