"""The left margin that a quote, an item or a footnote puts before the lines inside it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from coscribe_document.markdown.origins import line_origins

_QUOTE = re.compile(r"(?: {0,3}> ?)?")


@dataclass(frozen=True)
class Margin:
    prefixes: list[str]
    lines: list[str]
    usual: str
    """The prefix for a line that is new."""

    @classmethod
    def of_quote(cls, markdown: str) -> "Margin":
        lines = markdown.split("\n")
        prefixes = [match[0] for line in lines if (match := _QUOTE.match(line))]
        return cls._cut(lines, prefixes, prefixes[0].rstrip() + " ")

    @classmethod
    def of_indent(cls, markdown: str, width: int, marker: str | None = None) -> "Margin":
        """Lines indented by `width` columns, but for a first one that starts with `marker`."""
        lines = markdown.split("\n")
        prefixes = [_indentation(line, width) for line in lines]
        full = (each for each in prefixes[1:] if len(each.expandtabs(4)) >= width)
        if marker is not None:
            prefixes[0] = marker
        return cls._cut(lines, prefixes, next(full, " " * width))

    @classmethod
    def _cut(cls, lines: list[str], prefixes: list[str], usual: str) -> "Margin":
        inner = [line[len(prefix) :] for line, prefix in zip(lines, prefixes, strict=True)]
        return cls(prefixes, inner, usual)

    @property
    def inner(self) -> str:
        return "\n".join(self.lines)

    def around(self, inner: str, first: str | None = None) -> Iterator[str]:
        """Candidates to verify: each line behind the prefix that it had, then the usual one."""
        lines = inner.split("\n")
        first = self.prefixes[0] if first is None else first
        if lines[0] and not self.lines[0] and not first.endswith((" ", "\t")):
            first += " "
        for origins in (line_origins(self.lines, lines), [None] * len(lines)):
            rest = map(self._prefixed, lines[1:], origins[1:])
            yield "\n".join([first + lines[0], *rest])

    def _prefixed(self, line: str, origin: int | None) -> str:
        if origin and bool(self.lines[origin]) == bool(line):
            return self.prefixes[origin] + line
        return self.usual + line if line else self.usual.rstrip()


def _indentation(line: str, width: int) -> str:
    spaces = line[: min(width, len(line) - len(line.lstrip(" \t")))]
    while len(spaces[:-1].expandtabs(4)) >= width:
        spaces = spaces[:-1]
    return spaces
