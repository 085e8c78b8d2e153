"""Changing the values that a front matter prints, and nothing else of its YAML."""

from collections.abc import Callable, Iterator

import yaml

from coscribe_document.diff import Splice, splice
from coscribe_document.front_matter import MAX_CHARACTERS, BadFrontMatter, read_fields
from coscribe_document.tree import Node, text

Rewrite = Callable[[str], tuple[str, int]]
"""It returns the new text, and how many changes that holds."""


def rewrite_values(front_matter: Node, rewrite: Rewrite) -> tuple[Node, int]:
    """Keys, settings and comments stay. So does YAML that is not valid, which prints nothing."""
    try:
        if not read_fields([front_matter]):
            return front_matter, 0
    except BadFrontMatter:
        return front_matter, 0
    source = f"{front_matter.plain_text()}\n"
    splices = []
    total = 0
    for scalar, is_in_flow in _printed(yaml.compose(source, yaml.BaseLoader)):
        value, count = rewrite(scalar.value)
        if count:
            start, stop = scalar.start_mark.index, scalar.end_mark.index
            old = source[start:stop]
            # The first line of a block of text holds its sign, and perhaps a comment.
            body = old.index("\n") if scalar.style in ("|", ">") else 0
            new = old[:body] + rewrite(old[body:])[0]
            if not _spells(new, value, is_in_flow):
                new = _quoted(value) + old[len(old.rstrip()) :]
            splices.append(Splice(start, stop, new))
            total += count
    if not total:
        return front_matter, 0
    changed = front_matter.with_content([text(splice(source, splices).removesuffix("\n"))])
    read_fields([changed])  # It may have grown past the limit.
    return changed, total


def _printed(root: yaml.Node | None) -> Iterator[tuple[yaml.ScalarNode, bool]]:
    if not isinstance(root, yaml.MappingNode):
        return
    for key, value in root.value:
        if key.value not in ("coscribe", "lang"):
            yield from _scalars(value, bool(root.flow_style))
        elif key.value == "coscribe" and isinstance(value, yaml.MappingNode):
            for part, fields in value.value:
                if part.value == "fields":
                    yield from _scalars(fields, bool(value.flow_style))


def _scalars(value: yaml.Node, is_in_flow: bool) -> Iterator[tuple[yaml.ScalarNode, bool]]:
    """Yields each with whether it stands between brackets, where a comma would end it."""
    if isinstance(value, yaml.ScalarNode):
        yield value, is_in_flow
    elif isinstance(value, yaml.CollectionNode):
        for each in value.value:
            inner = each[1] if isinstance(value, yaml.MappingNode) else each
            yield from _scalars(inner, bool(value.flow_style))


def _spells(written: str, value: str, is_in_flow: bool) -> bool:
    try:
        if is_in_flow:
            return bool(yaml.load(f"[{written}]", yaml.BaseLoader) == [value])
        return bool(yaml.load(f"key: {written}", yaml.BaseLoader) == {"key": value})
    except (yaml.YAMLError, RecursionError, ValueError, OverflowError):
        return False


def _quoted(value: str) -> str:
    return yaml.safe_dump(value, default_style='"', allow_unicode=True, width=MAX_CHARACTERS)[:-1]
