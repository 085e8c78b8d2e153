"""Trees that no reader can tell apart have one canonical form."""

from collections.abc import Sequence
from typing import TypeVar

from coscribe_document.markdown.html_reader import read_html_block
from coscribe_document.markdown.html_writer import unwrap
from coscribe_document.markdown.shapes import (
    EMPTY_PARAGRAPH,
    LISTS,
    blocks_of,
    bullet_list_type,
    is_tight,
)
from coscribe_document.markdown.syntax import without_nul
from coscribe_document.schema import SCHEMA, Attrs
from coscribe_document.tree import Mark, Node, join_text, text

_Typed = TypeVar("_Typed", Node, Mark)
_OPTIONAL_TEXT = frozenset({"title", "language", "meta"})


def equivalent(first: Sequence[Node], second: Sequence[Node]) -> bool:
    return len(first) == len(second) and all(
        a == b or canonical(a) == canonical(b) for a, b in zip(first, second, strict=True)
    )


def canonical(tree: Node) -> Node:
    """The one tree that stands for all those that read the same. These count as equal:

    - an empty container, and one with an empty paragraph;
    - a bullet list of tasks, and a task list;
    - a tight and a loose list, where its blocks allow only one of the two;
    - a task that starts with another block, and one with an empty paragraph before that;
    - a callout with and without a blank line after its marker;
    - a wrapped line, and a space;
    - an empty title or language, and none;
    - raw HTML with and without space around it;
    - raw HTML that is exactly a node's HTML form, and that node;
    - NUL, and the U+FFFD that CommonMark puts in its place.
    """
    tree = _with_plain_attrs(tree)
    if tree.type in SCHEMA.inline_types:
        marks = tuple(map(_with_plain_attrs, tree.marks))
        return tree._replace(text=without_nul(tree.text), marks=marks)
    if tree.type == "htmlBlock":
        html = without_nul(tree.plain_text()).strip(" \t\n")
        form = read_html_block(html)
        return canonical(form) if form else tree.with_content([text(html)])
    content = tuple(map(canonical, tree.content))
    if tree.type in SCHEMA.textblock_types:
        return tree._replace(content=unwrap(join_text(content)))
    tree = tree._replace(content=content)
    if tree.type in LISTS:
        kind = tree.type if tree.type == "orderedList" else bullet_list_type(content)
        return tree._replace(type=kind).with_attrs(tight=is_tight(tree))
    if tree.type == "callout":
        tree = tree.with_attrs(spaced=False)
    if SCHEMA.nodes[tree.type].holds == "block":
        return tree._replace(content=blocks_of(tree) or (EMPTY_PARAGRAPH,))
    return tree


def _with_plain_attrs(typed: _Typed) -> _Typed:
    changed = {
        key: without_nul(value) or None
        for key, value in typed.attrs.items()
        if isinstance(value, str) and ("\0" in value or (not value and key in _OPTIONAL_TEXT))
    }
    return typed._replace(attrs=Attrs(typed.attrs | changed)) if changed else typed
