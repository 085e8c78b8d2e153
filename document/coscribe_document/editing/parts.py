"""A long page cut into parts that a model can take one at a time."""

import re
from collections.abc import Iterator

from coscribe_document.editing.page import Page, Span

_NOT_PROSE = ("frontMatter", "codeBlock", "htmlBlock", "blockMath", "linkDefinition")
_CUTS = (r"\n(?=[^ \t\r\n])", r"\n", r"[.!?。] *", r" ", r"(?s:.)")
"""Where a block that is too large may be cut, best first."""


def parts(page: Page, size: int, prose_only: bool = False) -> list[Span]:
    """Spans of at most `size` UTF-8 bytes, cut between blocks where possible, best at headings."""
    found: list[Span] = []
    used = size
    for block, start, stop in zip(page.tree.content, page.starts, page.starts[1:], strict=False):
        if prose_only and block.type in _NOT_PROSE:
            used = size
            continue
        if block.type == "heading" and used > 0.7 * size:
            used = size
        for span in _cut(page.text, Span(start, stop), size):
            length = len(page.at(span).encode())
            if used + length > size or not found:
                found.append(span)
                used = length
            else:
                found[-1] = Span(found[-1].start, span.stop)
                used += length
    return [span for span in found if page.at(span).strip()]


def _cut(text: str, span: Span, size: int) -> Iterator[Span]:
    start = span.start
    while start < span.stop:
        window = text[start : min(start + size, span.stop)].encode()[:size].decode(errors="ignore")
        stop = start + len(window)
        if stop < span.stop:
            ends = ([each.end() for each in re.finditer(cut, window)] for cut in _CUTS)
            stop = start + next(each[-1] for each in ends if each and each[-1] > len(window) // 3)
        yield Span(start, stop)
        start = stop
