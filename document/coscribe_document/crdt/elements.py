"""Nodes to XML elements of the CRDT, and back."""

import json
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import groupby
from typing import Any

from pycrdt import XmlElement, XmlFragment, XmlText

from coscribe_document.errors import InvalidTree, TooLarge
from coscribe_document.limits import MAX_DEPTH
from coscribe_document.schema import ANCHOR, SCHEMA, Spec
from coscribe_document.tree import Mark, Node, mark, node, text
from coscribe_document.tree_json import MARKS_ATTRIBUTE, marks_from_attribute, marks_to_json

Parent = XmlElement | XmlFragment
Formats = dict[str, Any]
"""The marks on a stretch of an XmlText, by name."""


def read_element(element: object, depth: int = 1) -> Node:
    """Attributes that the schema lacks are another client's own, and are left where they are."""
    if not isinstance(element, XmlElement) or element.tag not in SCHEMA.nodes:
        name = getattr(element, "tag", "loose text")
        raise InvalidTree(
            "unknown_node",
            "The document holds a node that this release does not know: {name:.40}.",
            name=name,
        )
    if depth > MAX_DEPTH + 1:
        raise TooLarge(
            "document_too_deep",
            "The document is nested more than {most} levels deep.",
            most=MAX_DEPTH,
        )
    spec = SCHEMA.nodes[element.tag]
    attributes = dict(element.attributes)  # type: ignore[call-overload]
    content: list[Node] = []
    for child in element.children if spec.holds else ():
        if isinstance(child, XmlText):
            content += read_text(child)
        else:
            content.append(read_element(child, depth + 1))
    if spec.holds == "text":
        content = [each.with_marks(()) for each in content]
    read = node(spec.name, content, **_known(spec, attributes))
    kept = attributes.get(MARKS_ATTRIBUTE)
    return read.with_marks(_kept_marks(kept)) if kept else read


def read_text(xml: XmlText) -> list[Node]:
    runs = xml.diff()
    if not all(isinstance(value, str) for value, _ in runs):
        raise InvalidTree("object_in_text", "The document holds an object inside its text.")
    return [text(value, _marks(formats) if formats else ()) for value, formats in runs]


def insert_nodes(parent: Parent, index: int, nodes: Sequence[Node]) -> None:
    # pycrdt walks to `index` at each insertion, so the last goes in first.
    for is_text, run in groupby(reversed(nodes), lambda each: each.type == "text"):
        if is_text:
            xml = parent.children.insert(index, XmlText())
            for each in run:
                xml.insert(0, each.text, formats_of(each.marks))
            continue
        for each in run:
            element = parent.children.insert(index, XmlElement(each.type, attributes_of(each)))
            if each.content:
                insert_nodes(element, 0, each.content)
            elif each.type in SCHEMA.textblock_types:
                # Two people who start typing at once then share this text.
                element.children.insert(0, XmlText())


def attributes_of(each: Node) -> dict[str, Any]:
    attributes = {
        k: list(v) if isinstance(v, tuple) else v for k, v in each.attrs.items() if v is not None
    }
    if each.marks:
        attributes[MARKS_ATTRIBUTE] = json.dumps(marks_to_json(each.marks), separators=(",", ":"))
    return attributes


def formats_of(marks: Iterable[Mark]) -> Formats:
    """With their nulls, as the editor writes them, or its next keystroke would rewrite each."""
    return {each.type: dict(each.attrs) for each in marks}


def is_anchor(format_name: str) -> bool:
    """The binding tells overlapping marks apart by a suffix: `anchor--` and a hash."""
    return format_name.partition("--")[0] == ANCHOR


def _marks(formats: Formats) -> list[Mark]:
    marks = []
    for name, attrs in formats.items():
        if attrs is not None and not is_anchor(name):
            spec = SCHEMA.marks.get(name)
            known = _known(spec, attrs) if spec and isinstance(attrs, dict) else {}
            marks.append(mark(name, **known))
    return marks


def _kept_marks(kept: Any) -> list[Mark]:
    try:
        return marks_from_attribute(kept)
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise InvalidTree(
            "unreadable_marks", "The document holds marks that cannot be read."
        ) from error


def _known(spec: Spec, attributes: Mapping[str, Any]) -> dict[str, Any]:
    """A value that the schema refuses reads as the default, so it cannot lock a document."""
    known = {}
    for key in attributes.keys() & spec.attrs.keys():
        with suppress(ValueError):
            known[key] = spec.attrs[key].clean(attributes[key])
    return known
