"""The tree gives each inline node a set of marks; Markdown and HTML nest them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from coscribe_document.errors import TooLarge
from coscribe_document.schema import SCHEMA
from coscribe_document.tree import Mark, Node, mark, sort_marks

EMPHASES = frozenset({"strike", "italic", "bold"})
"""The marks that count their depth, and that can be cut in two with no visible change."""

_MAX_DEPTH = SCHEMA.marks["bold"].attrs["depth"].max
_OUTSIDE_IN = ["underline", "highlight", "subscript", "superscript", "link", "strike", "italic"]
_RANK = {name: rank for rank, name in enumerate([*_OUTSIDE_IN, "bold", "code"])}

_Layer = tuple[Mark, int]


class Edge(NamedTuple):
    """Where a mark opens or closes."""

    mark: Mark
    opens: bool


def nest(inlines: Sequence[Node]) -> list[Node | Edge]:
    """The nodes between well-nested edges: longest mark outermost, code always innermost."""
    events: list[Node | Edge] = []
    for is_marked, group in groupby(inlines, lambda inline: bool(inline.marks)):
        run = list(group)
        events += _nest_marked(run) if is_marked else run
    return events


def _nest_marked(inlines: Sequence[Node]) -> list[Node | Edge]:
    marks = inlines[0].marks
    if len(inlines) == len(marks) == 1 and not marks[0].attrs.get("depth"):
        return [Edge(marks[0], True), inlines[0], Edge(marks[0], False)]
    events: list[Node | Edge] = []
    stack: list[_Layer] = []
    for inline, ends in zip(inlines, _ends(inlines), strict=True):
        kept = _kept(stack, ends)
        events += [Edge(span, False) for span, _ in reversed(stack[kept:])]
        del stack[kept:]
        opening = sorted(
            (span.type == "code", -end, _RANK[span.type], level, span)
            for (span, level), end in ends.items()
            if (span, level) not in stack
        )
        stack += [(span, level) for *_, level, span in opening]
        events += [*(Edge(span, True) for span, _ in stack[kept:]), inline]
    return events + [Edge(span, False) for span, _ in reversed(stack)]


def _ends(inlines: Sequence[Node]) -> list[dict[_Layer, int]]:
    """For each node, the index of the last node that each of its layers reaches."""
    found: list[dict[_Layer, int]] = []
    ends: dict[_Layer, int] = {}
    for index in reversed(range(len(inlines))):
        ends = {layer: ends.get(layer, index) for layer in _layers(inlines[index].marks)}
        found.append(ends)
    return found[::-1]


def _kept(stack: list[_Layer], ends: dict[_Layer, int]) -> int:
    """How many open layers stay open. Emphasis gives way rather than cut a link in two."""
    for index, layer in enumerate(stack):
        if layer not in ends:
            return index
        if layer[0].type == "code" and len(ends) > index + 1:
            return index
        if layer[0].type in EMPHASES and any(
            end > ends[layer] and other[0].type not in EMPHASES and other[0].type != "code"
            for other, end in ends.items()
            if other not in stack[:index]
        ):
            return index
    return len(stack)


@lru_cache(maxsize=256)
def _layers(marks: tuple[Mark, ...]) -> tuple[_Layer, ...]:
    return tuple(
        (mark(each.type) if each.type in EMPHASES else each, level)
        for each in marks
        for level in range(each.attrs.get("depth") or 1)
    )


def flatten(open_marks: Iterable[Mark]) -> tuple[Mark, ...]:
    """The marks of a node that lies inside all these. Of two links, the inner one wins."""
    stack = tuple(open_marks)
    if len(stack) < 2:
        return stack
    marks = {each.type: each for each in stack}
    for kind, depth in Counter(each.type for each in stack).items():
        if depth > _MAX_DEPTH:
            raise TooLarge(
                "marks_too_deep",
                "Some text is inside more than {most} levels of {mark}.",
                most=_MAX_DEPTH,
                mark=kind,
            )
        if depth > 1 and kind in EMPHASES:
            marks[kind] = mark(kind, depth=depth)
    return sort_marks(marks.values())
