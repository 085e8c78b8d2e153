"""Trees as ProseMirror's JSON: how versions and edits are stored, and how the editor speaks."""

from collections.abc import Iterable, Mapping
from typing import Any

import pydantic_core

from coscribe_document.errors import InvalidTree, TooLarge
from coscribe_document.limits import MAX_DEPTH
from coscribe_document.schema import ANCHOR, SCHEMA, Spec
from coscribe_document.tree import Mark, Node, check, mark, node, text

Json = dict[str, Any]

MARKS_ATTRIBUTE = "marks"
"""Where an inline node that is not text keeps its marks, as JSON, in the CRDT and the editor.

The editor's binding stores marks on text only, so a linked image would lose its link.
"""


def to_json(tree: Node) -> Json:
    """Attributes that have their default value are left out."""
    data = _typed(SCHEMA.nodes[tree.type], tree.attrs)
    if tree.text:
        data["text"] = tree.text
    if tree.marks:
        data["marks"] = marks_to_json(tree.marks)
    if tree.content:
        data["content"] = [to_json(child) for child in tree.content]
    return data


def from_json(data: Any) -> Node:
    """Raise InvalidTree unless `data` is a node of the schema."""
    try:
        tree = _read(data, 0)
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise InvalidTree.untranslated("This is not the JSON form of a document.") from error
    check(tree)
    return tree


def blocks_from_json(data: Iterable[Json]) -> tuple[Node, ...]:
    return from_json({"type": "doc", "content": data}).content


def marks_to_json(marks: Iterable[Mark]) -> list[Json]:
    return [_typed(SCHEMA.marks[each.type], each.attrs) for each in marks]


def marks_from_json(data: Iterable[Json]) -> list[Mark]:
    return [mark(each["type"], **each.get("attrs", {})) for each in data if each["type"] != ANCHOR]


def marks_from_attribute(kept: str) -> list[Mark]:
    """Python's own parser lets lone surrogates through, and recurses without limit."""
    return marks_from_json(pydantic_core.from_json(kept))


def _typed(spec: Spec, attrs: Mapping[str, Any]) -> Json:
    set_attrs = {key: value for key, value in attrs.items() if value != spec.defaults[key]}
    return {"type": spec.name, "attrs": set_attrs} if set_attrs else {"type": spec.name}


def _read(data: Json, depth: int) -> Node:
    if depth > MAX_DEPTH + 1:
        raise TooLarge(
            "document_too_deep",
            "The document is nested more than {most} levels deep.",
            most=MAX_DEPTH,
        )
    attrs = dict(data.get("attrs", {}))
    kept = marks_from_attribute(attrs.pop(MARKS_ATTRIBUTE, None) or "[]")
    marks = kept or marks_from_json(data.get("marks", ()))
    if data["type"] == "text":
        return text("" + data["text"], marks)
    content = [_read(child, depth + 1) for child in data.get("content", ())]
    return node(data["type"], content, **attrs).with_marks(marks)
