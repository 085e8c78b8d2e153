"""Carries the comments of some YAML over to the lines that are written in its place."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import yaml

from coscribe_document.diff import Splice, splice

Path = tuple[str, ...]
"""The keys that lead to a value."""

_COMMENT_SIGN = re.compile(r"(?<!\S)#")


class _Comment(NamedTuple):
    text: str
    about: Path
    ends_line: bool
    """It follows its key on one line. Otherwise it stands above that key."""


def with_comments(new: str, old: str) -> str:
    """Returns the lines `new` with the comments of the lines `old`, each beside the same key.

    A comment whose key has gone comes first.
    """
    starts = dict(_key_starts(new))
    splices = []
    for comment in _comments(old):
        key_start = starts.get(comment.about, 0)
        if comment.ends_line and comment.about in starts:
            line_end = new.index("\n", key_start)
            splices.append(Splice(line_end, line_end, f"  {comment.text}"))
        else:
            line_start = _line_start(new, key_start)
            indent = " " * (key_start - line_start)
            splices.append(Splice(line_start, line_start, f"{indent}{comment.text}\n"))
    return splice(new, sorted(splices, key=lambda each: each.start))


def _comments(source: str) -> Iterator[_Comment]:
    keys = list(_key_starts(source))
    values = list(_scalar_ranges(source))
    end = 0
    for sign in _COMMENT_SIGN.finditer(source):
        start = sign.start()
        if start < end or any(start in value for value in values):
            continue
        end = source.index("\n", start)
        ends_line = bool(source[_line_start(source, start) : start].strip())
        if ends_line:
            nearest = (path for path, key_start in reversed(keys) if key_start < start)
        else:
            nearest = (path for path, key_start in keys if key_start > start)
        yield _Comment(source[start:end].rstrip(), next(nearest, ()), ends_line)


def _scalar_ranges(source: str) -> Iterator[range]:
    """Yields the places where a # is text. The line that opens a block of text is not one."""
    for token in yaml.scan(source, yaml.BaseLoader):
        if isinstance(token, yaml.ScalarToken):
            start = token.start_mark.index
            if token.style in ("|", ">"):
                start = source.index("\n", start)
            yield range(start, token.end_mark.index)


def _key_starts(source: str) -> Iterator[tuple[Path, int]]:
    """Yields each key, in order, with its offset."""

    def within(value: yaml.Node | None, path: Path) -> Iterator[tuple[Path, int]]:
        if isinstance(value, yaml.MappingNode):
            for key, inner in value.value:
                inner_path = (*path, str(key.value))
                yield inner_path, key.start_mark.index
                yield from within(inner, inner_path)

    return within(yaml.compose(source, yaml.BaseLoader), ())


def _line_start(source: str, offset: int) -> int:
    return source.rfind("\n", 0, offset) + 1
