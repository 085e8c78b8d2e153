"""XML and HTML as elements with no namespaces, within the limits, and their numbers."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from coscribe_document.archive import entries
from coscribe_document.causes import explain
from coscribe_document.errors import TooLarge
from coscribe_document.limits import MAX_DEPTH, MAX_TAG_DEPTH, MAX_TAGS
from coscribe_document.signatures import damaged

NOTHING = Element("")
"""Stands for an element that is not there."""
_POINTS = {"pt": 1, "px": 0.75, "in": 72, "cm": 72 / 2.54, "mm": 72 / 25.4, "pc": 12, "": 0.75}
_LENGTH = re.compile(r"\s*(-?\d{0,9}\.?\d{1,20})(pt|px|in|cm|mm|pc|)\s*")


class Builder:
    """A parser's target. Local names alone make strict and transitional files read the same."""

    def __init__(self, name: str) -> None:
        self._name, self._depth, self._tree = name, 0, TreeBuilder()
        self._root = self._tree.start("", {})
        self.data = self._tree.data

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self._depth += 1
        if self._depth > MAX_TAG_DEPTH:
            raise TooLarge(
                "file_too_deep",
                "{name} is nested more than {most} levels deep.",
                name=self._name,
                most=MAX_DEPTH,
            )
        self._tree.start(_local(tag), {_local(key): each for key, each in attributes.items()})

    def end(self, tag: str) -> None:
        self._depth -= 1
        self._tree.end(_local(tag))

    def close(self) -> Element:
        """A nameless element around all that was read."""
        self._tree.end("")
        return self._root


class Package:
    """The parts of a DOCX or an ODT file."""

    def __init__(self, name: str, data: bytes) -> None:
        self.name = name
        self._parts = {path.lower(): part for path, part in entries(name, data).items()}
        self._parsed: dict[str, Element] = {}
        self._tags = 0

    def part(self, path: str) -> bytes:
        return self._parts.get(path.lower(), b"")

    def xml(self, path: str) -> Element:
        if path.lower() not in self._parsed:
            self._parsed[path.lower()] = self._parse(path) if self.part(path) else NOTHING
        return self._parsed[path.lower()]

    def _parse(self, path: str) -> Element:
        def refuse_entity(*declaration: object) -> None:
            fault = explain("xml_entity", "{part:.60} declares an XML entity", part=path)
            raise damaged(self.name, fault)

        self._tags += self.part(path).count(b"<")
        require_few_tags(self.name, self._tags)
        builder, parser = Builder(self.name), expat.ParserCreate(namespace_separator=" ")
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = builder.start, builder.end
        parser.CharacterDataHandler, parser.EntityDeclHandler = builder.data, refuse_entity
        try:
            parser.Parse(self.part(path), True)
        except (expat.ExpatError, ValueError, LookupError):
            fault = explain("xml_malformed", "{part:.60} is not well-formed XML", part=path)
            raise damaged(self.name, fault) from None
        return builder.close()[0]


def require_few_tags(name: str, count: int) -> None:
    if count > MAX_TAGS:
        raise TooLarge(
            "file_too_many_tags",
            "{name} holds over {most:,} tags: split it.",
            name=name,
            most=MAX_TAGS,
        )


def child(parent: Element, *tags: str) -> Element:
    """The first one down this path, or NOTHING."""
    for tag in tags:
        found = parent.find(tag)
        if found is None:
            return NOTHING
        parent = found
    return parent


def descendant(parent: Element, tag: str) -> Element:
    return next(parent.iter(tag), NOTHING)


def outermost(parent: Element, *tags: str) -> Iterator[Element]:
    """Those of these tags, through whatever wraps them, but not inside one another."""
    for each in parent:
        if each.tag in tags:
            yield each
        elif len(each):
            yield from outermost(each, *tags)


def words_in(element: Element) -> str:
    return " ".join("".join(element.itertext()).split())


def integer(spelled: str | None, default: int = 0) -> int:
    found = re.match(r"\s*(-?\d{1,12})", spelled or "")
    return int(found[1]) if found else default


def points(length: str | None) -> float:
    """0 if it is no absolute length. A bare number is in pixels."""
    found = _LENGTH.fullmatch(length or "")
    return float(found[1]) * _POINTS[found[2]] if found else 0


@lru_cache(maxsize=2048)
def _local(name: str) -> str:
    return name.rpartition(" ")[2]
