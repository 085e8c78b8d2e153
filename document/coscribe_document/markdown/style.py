"""The choices that Markdown leaves to its author. The defaults are mdformat's."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from markdown_it.token import Token

_CODE_SPAN = re.compile(r"`[^`]*`")
_EMPHASIS = re.compile(r"(?<![\w*\\])(\*\*?|__?)[^\s*_][^*_]*(?<!\s)\1(?![\w*])")
_HARD_BREAK = re.compile(r"(\\|  )\n")


@dataclass(frozen=True)
class Style:
    bullet: str = "-"
    after_number: str = "."
    counts_up: bool = False
    """Items are numbered 1, 2, 3 rather than 1, 1, 1."""
    italic: str = "*"
    bold: str = "**"
    hard_break: str = "\\"
    fence: str = "`"
    rule: str = "_" * 70
    underlines_headings: bool = False
    pads_tables: bool = True

    def following(self, tokens: Sequence[Token], lines: Sequence[str]) -> "Style":
        """This style, but for the choices that some Markdown mostly makes otherwise."""
        votes: dict[str, Counter[Any]] = defaultdict(Counter)
        for choice, value in _choices(tokens, lines):
            votes[choice][value] += 1
        return replace(self, **{key: each.most_common(1)[0][0] for key, each in votes.items()})


def _choices(tokens: Sequence[Token], lines: Sequence[str]) -> Iterator[tuple[str, Any]]:
    last_numbers: dict[int, str] = {}
    for token in tokens:
        if token.type == "bullet_list_open":
            yield "bullet", token.markup
        elif token.type == "ordered_list_open":
            yield "after_number", token.markup
            last_numbers.pop(token.level + 1, None)
        elif token.type == "list_item_open" and token.info:
            if token.level in last_numbers:
                yield "counts_up", token.info != last_numbers[token.level]
            last_numbers[token.level] = token.info
        elif token.type == "fence":
            yield "fence", token.markup[0]
        elif token.type == "hr" and token.level == 0 and token.map:
            yield "rule", lines[token.map[0]].strip()
        elif token.type == "heading" and token.tag in ("h1", "h2"):
            yield "underlines_headings", token.markup != "#"
        elif token.type == "table":
            yield "pads_tables", len({len(line) for line in token.content.split("\n")}) == 1
        elif token.type == "paragraph":
            prose = _CODE_SPAN.sub("x", token.content)
            for delimiter in _EMPHASIS.findall(prose) if "*" in prose or "_" in prose else ():
                yield "italic" if len(delimiter) == 1 else "bold", delimiter
            for spelled in _HARD_BREAK.findall(prose) if "\n" in prose else ():
                yield "hard_break", spelled
