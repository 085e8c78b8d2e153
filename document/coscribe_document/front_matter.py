"""What a document says about itself: its front matter and its title."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

import yaml

from coscribe_document.errors import DocumentError
from coscribe_document.tree import EMPTY_DOCUMENT, Node, node, text, whole_characters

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


class _TextDumper(yaml.SafeDumper):
    """Writes an address on its own lines, and never an alias."""

    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_scalar(self, tag: str, value: Any, style: str | None = None) -> yaml.ScalarNode:
        return super().represent_scalar(tag, value, "|" if "\n" in value else style)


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


def with_fields(tree: Node, values: Mapping[str, Any]) -> Node:
    """`tree` with these keys set in its front matter, or removed if empty. Other lines stay."""
    front, body = read_fields(tree.content), tree.content
    source = ""
    if body and body[0].type == "frontMatter":
        source, body = body[0].plain_text(), body[1:]
    if not front and yaml.compose(source, _TextLoader):
        raise BadFrontMatter("The front matter should hold `key: value` lines.")
    for key, value in values.items():
        if (front.get(key) or None) != (value or None):
            source = _with_key(source, key, value)
    blocks = [node("frontMatter", [text(source)])] if source.strip() else []
    read_fields(blocks)  # It may have grown past the limit.
    return tree.with_content([*blocks, *(body or EMPTY_DOCUMENT.content)])


def _with_key(source: str, key: str, value: Any) -> str:
    root = yaml.compose(source, _TextLoader)
    wanted = {**(yaml.load(source, _TextLoader) or {}), key: value}
    before, after = source, ""
    for name, held in root.value if root else ():
        if name.value == key:
            before = source[: name.start_mark.index]
            after = source[len(source[: _end(held)].rstrip()) :].partition("\n")[2]
    written = _dumped({key: value}) if value else ""
    spliced = "\n".join(filter(None, (before.removesuffix("\n"), written, after)))
    wanted = yaml.load(_dumped({k: v for k, v in wanted.items() if v or k != key}), _TextLoader)
    with suppress(yaml.YAMLError):
        if (yaml.load(spliced, _TextLoader) or {}) == wanted:
            return spliced
    return _dumped(wanted) if wanted else ""  # It was in braces, or indented.


def _end(value: yaml.Node) -> int:
    """A block's own end lies after the comments that follow it."""
    while isinstance(value, yaml.CollectionNode) and not value.flow_style:
        value = value.value[-1][1] if isinstance(value, yaml.MappingNode) else value.value[-1]
    return value.end_mark.index


def _dumped(values: Mapping[str, Any]) -> str:
    written = yaml.dump(
        values, Dumper=_TextDumper, allow_unicode=True, sort_keys=False, width=MAX_CHARACTERS
    )
    return written.removesuffix("\n")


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
