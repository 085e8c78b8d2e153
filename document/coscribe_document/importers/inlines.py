"""Runs of text as word processors leave them, made into what a person would have typed."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from coscribe_document.tree import NO_ATTRS, Mark, Node, join_text, mark, node, sort_marks

BREAK = node("hardBreak")
CODE = mark("code")
MONOSPACED = re.compile(
    r"courier|consolas|menlo|monaco|mono(?!type)|cousine|(source|fira|cascadia) ?code|cmtt|sftt"
    r"|lucida ?console|typewriter",
    re.IGNORECASE,
)
_UNPRINTABLE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\xad\u200b\ufeff\ud800-\udfff\ufffe\uffff]")
_SPACES = re.compile("[ \t\n\u2028\u2029]{2,}|[\t\n\u2028\u2029]")
_WINGDINGS = dict(
    zip(
        b"\x28\x2a\x4a\x4c\x6c\x6e\x6f\x70\x71\x72\x76\x78\x9f\xa7\xa8\xd8\xdf\xe0\xe8\xf0"
        b"\xfb\xfc\xfd\xfe",
        "☎✉☺☹●■☐☐☐☐❖☒•▪☐➢←→➔⇨✗✓☒☑",
        strict=True,
    )
)
_SYMBOL = {
    **{code: chr(code) for code in b" !#%&()+,./0123456789:;<=>?[]_{|}"},
    **dict(zip(b"abcdefghiklmnopqrstuwxyz", "αβχδεφγηικλμνοπθρστυωξψζ", strict=True)),
    **dict(zip(b"DFGLPQSWXY-", "ΔΦΓΛΠΘΣΩΞΨ−", strict=True)),
    **dict(
        zip(b"\xa3\xa5\xac\xae\xb0\xb1\xb3\xb4\xb7\xb8\xb9\xbb\xde", "≤∞←→°±≥×•÷≠≈⇒", strict=True)
    ),
}


def printable(value: str) -> str:
    return value if value.isprintable() else _UNPRINTABLE.sub("", value)


def symbol(font: str, code: int) -> str:
    """What a character of Symbol or Wingdings shows; empty if that is not known."""
    if code > 0xFF and not 0xF000 <= code <= 0xF0FF:
        return chr(code) if code < 0xD800 else ""
    known = _WINGDINGS if font.lower().startswith("wingdings") else _SYMBOL
    return "" if font[-2:] in (" 2", " 3") else known.get(code & 0xFF, "")


@lru_cache(maxsize=1024)
def marks_named(names: frozenset[str], link: Mark | None = None) -> tuple[Mark, ...]:
    """A link is underlined in any case."""
    if link:
        return sort_marks([link, *map(mark, names - {"underline"})])
    return sort_marks([mark(each) for each in names])


def tidy(inlines: Iterable[Node]) -> tuple[Node, ...]:
    """With single spaces, none at the ends of a line, and none at the edges of a mark."""
    kept: list[Node] = []
    gap, gap_marks = "", set[Mark]()
    for each in join_text(inlines):
        before = after = ""
        if each.type == "text":
            whole, words = each.text, each.text.strip()
            before = whole[: len(whole) - len(whole.lstrip())]
            after = whole[len(before) + len(words) :]
            each = Node("text", NO_ATTRS, (), _SPACES.sub(" ", words), each.marks)
        if before:
            gap_marks = gap_marks & set(each.marks) if gap else set(each.marks)
            gap = (gap + before)[:20]
        if each.type == "text" and not each.text:
            continue
        if each.type == "hardBreak":
            kept += [BREAK] * bool(kept)
        else:
            if gap and kept and kept[-1] != BREAK:
                shared = tuple(m for m in each.marks if m in gap_marks and m in kept[-1].marks)
                kept.append(Node("text", NO_ATTRS, (), _SPACES.sub(" ", gap), shared))
            kept.append(each)
        gap, gap_marks = after, set(each.marks)
    while kept and kept[-1] == BREAK:
        kept.pop()
    return join_text(kept)


def is_all(kind: str, inlines: Iterable[Node]) -> bool:
    texts = [each for each in inlines if each.text.strip()]
    return bool(texts) and all(any(m.type == kind for m in each.marks) for each in texts)


def without(kind: str, inlines: Sequence[Node]) -> Sequence[Node]:
    """A mark on all of a heading is its look, and no emphasis."""
    if not is_all(kind, inlines):
        return inlines
    return [each.with_marks([m for m in each.marks if m.type != kind]) for each in inlines]


def verbatim(inlines: Iterable[Node]) -> str:
    return "".join(each.plain_text() for each in inlines)


def is_highlight(color: str) -> bool:
    """White and grey behind text come with pasting from a web page."""
    if not re.fullmatch("#?[0-9a-fA-F]{6}", color):
        return color in ("yellow", "lime", "cyan", "aqua")
    channels = bytes.fromhex(color[-6:])
    return max(channels) - min(channels) > 30
