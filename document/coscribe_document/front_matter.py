"""What a document says about itself: its front matter and its title."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import yaml

from coscribe_document.errors import DocumentError
from coscribe_document.tree import EMPTY_DOCUMENT, Node, node, text, whole_characters
from coscribe_document.yaml_comments import with_comments

MAX_CHARACTERS = 100_000
MAX_TITLE_CHARACTERS = 300


class BadFrontMatter(DocumentError):
    code = "bad_front_matter"


class _TextLoader(yaml.BaseLoader):
    """Reads every value as text, so `lang: no` and `date: 2026-03-12` stay as typed."""

    def compose_node(self, parent: yaml.Node | None, index: yaml.Node | int | None) -> yaml.Node:
        if self.check_event(yaml.AliasEvent):
            raise BadFrontMatter(
                "front_matter_alias", "The front matter uses a YAML alias: write the value out."
            )
        return super().compose_node(parent, index)

    def construct_scalar(self, node: yaml.ScalarNode) -> str:
        return whole_characters(super().construct_scalar(node))


class _TextDumper(yaml.SafeDumper):
    """Writes an address on its own lines, and never an alias."""

    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_scalar(self, tag: str, value: Any, style: str | None = None) -> yaml.ScalarNode:
        if "\n" in value:  # A block that ends in a blank line would be followed by "...".
            style = '"' if value.endswith("\n\n") or not value.strip() else "|"
        return super().represent_scalar(tag, value, style)


def read_fields(blocks: Iterable[Node]) -> dict[str, Any]:
    """The front matter of a document's blocks, as text, lists and dictionaries; {} if none."""
    first = next(iter(blocks), None)
    if first is None or first.type != "frontMatter":
        return {}
    source = first.plain_text()
    if len(source) > MAX_CHARACTERS:
        raise BadFrontMatter(
            "front_matter_too_long",
            "The front matter is over {most:,} characters.",
            most=MAX_CHARACTERS,
        )
    try:
        fields = yaml.load(f"{source}\n", _TextLoader)
    except (yaml.YAMLError, RecursionError, ValueError, OverflowError) as error:
        place = getattr(error, "problem_mark", None)
        if not place:
            raise BadFrontMatter(
                "front_matter_not_yaml", "The front matter is not valid YAML."
            ) from None
        raise BadFrontMatter(
            "front_matter_not_yaml_at",
            "The front matter is not valid YAML at its line {line}.",
            line=min(place.line, source.count("\n")) + 1,
        ) from None
    return fields if isinstance(fields, dict) else {}


def with_fields(tree: Node, values: Mapping[str, Any]) -> Node:
    """`tree` with these keys set in its front matter, or removed if empty. Comments stay."""
    front = read_fields(tree.content)
    changed = {k: v for k, v in values.items() if (front.get(k) or None) != (v or None)}
    lines = entries(tree.content[:1])[0] if changed and front else {}
    written = {key: rewritten(key, value, lines.get(key, "")) for key, value in changed.items()}
    return with_entries(tree, written)


def with_entries(tree: Node, written: Mapping[str, str]) -> Node:
    """The same, given the lines of each key."""
    has_one = bool(tree.content) and tree.content[0].type == "frontMatter"
    source = f"{tree.content[0].plain_text()}\n" if has_one else ""
    for key, lines in written.items():
        start, stop = _spans(source).get(key, (len(source), len(source)))
        source = source[:start] + lines + source[stop:]
    blocks = [node("frontMatter", [text(source.removesuffix("\n"))])] if source.strip() else []
    read_fields(blocks)  # It may have grown past the limit.
    return tree.with_content([*blocks, *(tree.content[has_one:] or EMPTY_DOCUMENT.content)])


def entries(blocks: Sequence[Node]) -> tuple[dict[str, str], list[str]]:
    """The lines of each key as they are written, and the comments between them."""
    if not read_fields(blocks):
        return {}, [word for each in blocks for word in each.plain_text().split()]
    source = rest = f"{blocks[0].plain_text()}\n"
    spans = _spans(source)
    for start, stop in sorted(spans.values(), reverse=True):
        rest = rest[:start] + rest[stop:]
    return {key: source[start:stop] for key, (start, stop) in spans.items()}, rest.split()


def rewritten(key: str, value: Any, old_lines: str) -> str:
    """Returns the lines that give a key this value, or none, with the comments of its old lines."""
    return with_comments(dumped(key, value) if value else "", old_lines)


def dumped(key: str, value: Any) -> str:
    return yaml.dump(
        {key: value}, Dumper=_TextDumper, allow_unicode=True, sort_keys=False, width=MAX_CHARACTERS
    )


def _spans(source: str) -> dict[str, tuple[int, int]]:
    root = yaml.compose(source, _TextLoader)
    if root is None:
        return {}
    if not isinstance(root, yaml.MappingNode) or any(k.start_mark.column for k, _ in root.value):
        raise BadFrontMatter(
            "front_matter_not_lines",
            "The front matter should hold `key: value` lines, not indented.",
        )
    ends = (source.index("\n", len(source[: _end(value)].rstrip())) + 1 for _, value in root.value)
    return {
        key.value: (key.start_mark.index, end)
        for (key, _), end in zip(root.value, ends, strict=True)
    }


def _end(value: yaml.Node) -> int:
    """A block's own end lies after the comments that follow it."""
    while isinstance(value, yaml.CollectionNode) and not value.flow_style:
        value = value.value[-1][1] if isinstance(value, yaml.MappingNode) else value.value[-1]
    return value.end_mark.index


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
