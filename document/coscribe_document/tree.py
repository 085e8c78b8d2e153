"""The immutable document tree. Equal trees compare and hash as equal."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any, NamedTuple

from coscribe_document.errors import InvalidTree, TooLarge
from coscribe_document.limits import MAX_DEPTH
from coscribe_document.schema import SCHEMA, Attrs

NO_ATTRS = Attrs()


class Mark(NamedTuple):
    type: str
    attrs: Attrs = NO_ATTRS


class Node(NamedTuple):
    """Build one with `node` or `text`, which keep it in canonical form.

    Every attribute is present, marks are in schema order, and no text node is empty or
    next to one with the same marks.
    """

    type: str
    attrs: Attrs = NO_ATTRS
    content: tuple["Node", ...] = ()
    text: str = ""
    marks: tuple[Mark, ...] = ()

    def with_content(self, content: Iterable["Node"]) -> "Node":
        children = join_text(content) if self.type in SCHEMA.textblock_types else tuple(content)
        return Node(self.type, self.attrs, children, self.text, self.marks)

    def with_attrs(self, **attrs: Any) -> "Node":
        return self._replace(attrs=SCHEMA.nodes[self.type].complete(self.attrs | attrs))

    def with_marks(self, marks: Iterable[Mark]) -> "Node":
        return self._replace(marks=sort_marks(marks))

    def walk(self) -> Iterator["Node"]:
        """This node and all those inside it, in reading order."""
        stack = [self]
        while stack:
            current = stack.pop()
            yield current
            stack.extend(reversed(current.content))

    def plain_text(self) -> str:
        """What a reader sees, with no formatting and one line per block."""
        if self.type in SCHEMA.textblock_types:
            return "".join(child.plain_text() for child in self.content)
        if self.content:
            return "\n".join(child.plain_text() for child in self.content)
        return self.text or _BREAKS.get(self.type) or self.attrs.get("latex", "")


_BREAKS = {"hardBreak": "\n", "softBreak": " "}


def mark(type: str, /, **attrs: Any) -> Mark:
    if type not in SCHEMA.mark_types:
        raise InvalidTree.untranslated(f"There is no mark called {type!r:.40}.")
    return Mark(type, SCHEMA.marks[type].complete(attrs))


def text(value: str, marks: Iterable[Mark] = ()) -> Node:
    return Node("text", NO_ATTRS, (), value, sort_marks(marks))


def node(type: str, content: Iterable[Node] = (), /, **attrs: Any) -> Node:
    if type not in SCHEMA.nodes:
        raise InvalidTree.untranslated(f"There is no node called {type!r:.40}.")
    return Node(type, SCHEMA.nodes[type].complete(attrs)).with_content(content)


def whole_characters(value: str) -> str:
    """JSON and YAML may spell an emoji as two escapes. Join them, and replace any lone half."""
    return value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def sort_marks(marks: Iterable[Mark]) -> tuple[Mark, ...]:
    return tuple(sorted(marks, key=lambda each: SCHEMA.mark_order[each.type])) if marks else ()


def join_text(inlines: Iterable[Node]) -> tuple[Node, ...]:
    """Drop empty text nodes, and join neighbours that have the same marks."""
    joined: list[Node] = []
    kept = (each for each in inlines if each.text or each.type != "text")
    for (kind, marks), group in groupby(kept, lambda each: (each.type, each.marks)):
        run = list(group)
        if kind == "text" and len(run) > 1:
            run = [Node("text", NO_ATTRS, (), "".join(each.text for each in run), marks)]
        joined += run
    return tuple(joined)


def check(tree: Node, depth: int = 0) -> None:
    """Raise unless every node is where the schema allows it, within the nesting limit."""
    if depth > MAX_DEPTH:
        raise TooLarge(
            "document_too_deep",
            "The document is nested more than {most} levels deep.",
            most=MAX_DEPTH,
        )
    holds = SCHEMA.nodes[tree.type].holds
    for child in tree.content:
        if holds is None or holds not in (child.type, SCHEMA.nodes[child.type].group):
            raise InvalidTree.untranslated(f"A {tree.type} cannot hold a {child.type}.")
        if child.marks and holds != "inline":
            raise InvalidTree.untranslated(f"A {child.type} in a {tree.type} cannot have marks.")
        if child.content:
            check(child, depth + 1)


EMPTY_DOCUMENT = node("doc", [node("paragraph")])
