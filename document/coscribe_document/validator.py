"""Compares two trees, and names each node that was lost, added or altered, with its place."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Literal

from coscribe_document.markdown.equivalence import canonical
from coscribe_document.markdown.origins import node_origins
from coscribe_document.schema import SCHEMA
from coscribe_document.tree import Node

__all__ = ["Difference", "canonical", "differences"]

_EXCERPT = 40
_PARTS = {
    "listItem": "item",
    "taskItem": "item",
    "tableRow": "row",
    "tableCell": "cell",
    "tableHeader": "cell",
}
_NAMES = {
    "blockquote": "quote",
    "bulletList": "bullet list",
    "orderedList": "numbered list",
    "taskList": "task list",
    "listItem": "list item",
    "taskItem": "task",
    "codeBlock": "code block",
    "htmlBlock": "HTML block",
    "frontMatter": "front matter",
    "blockMath": "formula",
    "horizontalRule": "rule",
    "pageBreak": "page break",
    "tableOfContents": "table of contents",
    "tableRow": "row",
    "tableCell": "cell",
    "tableHeader": "header cell",
    "footnoteDefinition": "footnote",
    "linkDefinition": "link definition",
    "hardBreak": "line break",
    "inlineMath": "formula",
    "footnoteReference": "footnote reference",
    "htmlInline": "HTML",
    "emptyLink": "empty link",
}

_Place = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Difference:
    """`expected` is None for a node that was added, and `actual` for one that was lost."""

    expected: Node | None
    actual: Node | None
    place: str
    """Such as `under "Budget", in the table, row 2, cell 1`; empty before any heading."""

    @property
    def kind(self) -> Literal["lost", "added", "altered"]:
        return "added" if not self.expected else "altered" if self.actual else "lost"

    def __str__(self) -> str:
        if self.expected and self.actual:
            what = _alteration(self.expected, self.actual)
        else:
            (only,) = filter(None, (self.expected, self.actual))
            what = f"{_described(only)} was {self.kind}"
        sentence = f"{self.place}, {what}." if self.place else f"{what}."
        return sentence[0].upper() + sentence[1:]


def differences(expected: Node, actual: Node) -> list[Difference]:
    """In reading order. Empty if, and only if, the trees have the same `canonical` form."""
    if expected == actual:
        return []
    return list(_compare(canonical(expected), canonical(actual), ()))


def _compare(expected: Node, actual: Node, place: _Place, number: int = 0) -> Iterator[Difference]:
    if expected._replace(content=()) != actual._replace(content=()):
        yield Difference(expected, actual, ", ".join(place))
    if expected.content == actual.content:
        return
    if expected.type in _PARTS:
        place += (f"{_PARTS[expected.type]} {number}",)
    elif expected.type not in ("doc", "paragraph"):
        place += (f"in the {_name(expected)}",)
    yield from _compare_children(expected.content, actual.content, place, expected.type == "doc")


def _compare_children(
    expected: Sequence[Node], actual: Sequence[Node], place: _Place, has_sections: bool
) -> Iterator[Difference]:
    for number, before, after in _side_by_side(expected, actual):
        if before and after:
            if before != after:
                yield from _compare(before, after, place, number)
        else:
            part = _PARTS.get(next(filter(None, (before, after))).type)
            yield Difference(
                before, after, ", ".join((*place, f"at {part} {number}") if part else place)
            )
        if has_sections and before and before.type == "heading":
            place = (f"under {_quoted(before.plain_text())}",)


def _side_by_side(
    expected: Sequence[Node], actual: Sequence[Node]
) -> Iterator[tuple[int, Node | None, Node | None]]:
    """Each node with its counterpart, and its number among the nodes of its side."""
    became = {old: new for new, old in enumerate(node_origins(expected, actual)) if old is not None}
    done = 0
    for old, before in enumerate(expected):
        if old in became:
            yield from ((new + 1, None, actual[new]) for new in range(done, became[old]))
            done = became[old] + 1
        yield old + 1, before, actual[became[old]] if old in became else None
    yield from ((new + 1, None, actual[new]) for new in range(done, len(actual)))


def _alteration(before: Node, after: Node) -> str:
    if before.text != after.text:
        characters = enumerate(zip_longest(before.text, after.text))
        start = max(0, next(at for at, (a, b) in characters if a != b) - _EXCERPT // 2)
        was, now = (_quoted("…" * bool(start) + each.text[start:]) for each in (before, after))
        return f"the text {was} became {now}"
    if before.type != after.type:
        article = "an" if _name(after)[0] in "aeiou" else "a"
        return f"{_described(before)} became {article} {_name(after)}"
    if before.marks != after.marks:
        return f"{_described(before)} went from {_formatting(before)} to {_formatting(after)}"
    changes = [
        f"its {key} changed from {_quoted(str(value))} to {_quoted(str(after.attrs[key]))}"
        for key, value in before.attrs.items()
        if value != after.attrs[key]
    ]
    return f"{_described(before)} had {' and '.join(changes)}"


def _formatting(inline: Node) -> str:
    names = [
        " ".join([each.type, *(_quoted(str(value)) for value in each.attrs.values() if value)])
        for each in inline.marks
    ]
    return " and ".join(names) or "plain"


def _name(node: Node) -> str:
    return _NAMES.get(node.type, node.type)


def _described(node: Node) -> str:
    values = (node.attrs.get(key) for key in ("label", "alt", "src", "href", "html"))
    shown = next(filter(None, values), None) or node.plain_text()
    if shown.strip() or node.text:
        return f"the {_name(node)} {_quoted(shown)}"
    return f"an empty {_name(node)}" if SCHEMA.nodes[node.type].holds else f"the {_name(node)}"


def _quoted(value: str) -> str:
    return '"' + value[:_EXCERPT].replace("\n", " ") + "…" * (len(value) > _EXCERPT) + '"'
