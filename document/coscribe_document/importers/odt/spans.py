"""The inside of an OpenDocument paragraph: text, links, notes, frames and formulas."""

import posixpath
import re
from base64 import b64decode
from collections.abc import Callable
from dataclasses import dataclass, field
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from coscribe_document.importers.draft import Draft
from coscribe_document.importers.inlines import BREAK, marks_named
from coscribe_document.importers.latex import from_mathml
from coscribe_document.importers.markup import (
    NOTHING,
    Package,
    child,
    descendant,
    integer,
    points,
    words_in,
)
from coscribe_document.importers.odt.pictures import framing_of
from coscribe_document.importers.odt.styles import Styles
from coscribe_document.tree import Mark, Node

SHAPES = (
    *("frame", "g", "custom-shape", "rect", "ellipse", "circle", "line", "polygon", "polyline"),
    *("path", "connector", "caption", "control"),
)
_UNSEEN = ("ruby-text", "number", "script", "annotation-end")
_BLOCKS = ("p", "h", "list", "table")
_MOST_SPACES = 200


@dataclass
class Line:
    nodes: list[Node] = field(default_factory=list)
    floats: list[Node] = field(default_factory=list)
    """Pictures that the text flows around."""
    boxes: list[Element] = field(default_factory=list)
    bookmarks: list[str] = field(default_factory=list)


class Spans:
    def __init__(
        self, draft: Draft, package: Package, styles: Styles, read: Callable[[Element], list[Node]]
    ) -> None:
        """`read` gives the blocks of a note."""
        self._draft, self._package, self._styles, self._read = draft, package, styles, read
        content = package.xml("content.xml")
        self._notes = {each.get("id"): each for each in content.iter("note")}
        self._formulas: dict[Element, str] = {}
        regions = list(content.iter("changed-region"))
        draft.omitted["accepted_changes"] += len(regions)
        ended = {each.get("change-id") for each in content.iter("change-end")}
        self._deletions = ended & {r.get("id") for r in regions if r.find("deletion") is not None}
        self.deleting: set[str | None] = set()
        """Recent versions of LibreOffice may leave deleted text in place, between two marks."""

    def read(
        self, parent: Element, line: Line, switches: dict[str, bool], link: Mark | None = None
    ) -> None:
        self._text(re.sub(r"[ \t\r\n]+", " ", parent.text or ""), line, switches, link)
        for each in parent:
            self.element(each, line, switches, link)
            self._text(re.sub(r"[ \t\r\n]+", " ", each.tail or ""), line, switches, link)

    def element(
        self, each: Element, line: Line, switches: dict[str, bool], link: Mark | None = None
    ) -> None:
        match each.tag:
            case "span":
                style = self._styles.named("text", each.get("style-name", ""))
                self.read(each, line, switches | style.switches, link)
            case "a":
                self.read(each, line, switches, self._draft.link(_address(each.get("href", ""))))
            case "change-start" if each.get("change-id") in self._deletions:
                self.deleting.add(each.get("change-id"))
            case "change-end":
                self.deleting.discard(each.get("change-id"))
            case _ if self.deleting or each.tag in _UNSEEN:
                pass
            case tag if tag in ("note", "note-ref", *SHAPES) and _is_hidden(each, switches):
                self._draft.omitted["left_out_hidden"] += 1
            case "s":
                self._text(" " * min(integer(each.get("c"), 1), _MOST_SPACES), line, switches, link)
            case "tab":
                self._text("\t", line, switches, link)
            case "line-break":
                line.nodes.append(BREAK)
            case "bookmark" | "bookmark-start" | "reference-mark" | "reference-mark-start":
                line.bookmarks.append(each.get("name", ""))
                self._draft.bookmark(line.bookmarks[-1])
            case "bookmark-ref" if each.get("reference-format") != "page":
                self.read(each, line, switches, self._draft.link(f"#{each.get('ref-name')}"))
            case "note":
                line.nodes.append(self._call(each))
            case "note-ref" if each.get("ref-name", "") in self._notes:
                line.nodes.append(self._call(self._notes[each.get("ref-name")]))
            case "annotation":
                self._draft.omitted["left_out_comments"] += 1
            case "fieldmark":
                self._draft.omitted["left_out_forms"] += 1
            case "hidden-text" if each.get("is-hidden") == "true":
                self._draft.omitted["left_out_hidden"] += 1
            case tag if tag in SHAPES:
                shown = self._shape(each, line)
                is_afloat = each.get("anchor-type", "as-char") != "as-char"
                place = line.floats if is_afloat and each.find("object") is None else line.nodes
                place += [inline.with_marks([link] if link else []) for inline in shown]
            case _:
                self.read(each, line, switches, link)

    def _text(self, value: str, line: Line, switches: dict[str, bool], link: Mark | None) -> None:
        if not value or self.deleting:
            return
        if switches.get("hidden"):
            self._draft.omitted["left_out_hidden"] += bool(value.strip())
            return
        names = frozenset(name for name, on in switches.items() if on)
        line.nodes.append(self._draft.text(value, marks_named(names, link)))

    def _call(self, note: Element) -> Node:
        return self._draft.note(note, lambda: self._read(child(note, "note-body")))

    def _shape(self, shape: Element, line: Line) -> list[Node]:
        if shape.tag == "g":
            return [i for each in shape if each.tag in SHAPES for i in self._shape(each, line)]
        if shape.tag != "frame":
            if any(map(words_in, (each for each in shape if each.tag in _BLOCKS))):
                line.boxes.append(shape)
            else:
                kind = "left_out_forms" if shape.tag == "control" else "left_out_drawings"
                self._draft.omitted[kind] += 1
            return []
        if (box := child(shape, "text-box")) is not NOTHING:
            line.boxes.append(box)
            return []
        if (embedded := child(shape, "object")) is not NOTHING:
            return self._object(embedded)
        if shape.find("image") is None or shape.find("object-ole") is not None:
            self._draft.omitted["left_out_objects"] += 1
            return []
        # Several images are the same picture: the last is the one that any program can show.
        alt = words_in(child(shape, "desc")) or words_in(child(shape, "title"))
        file = self._image_file(shape.findall("image")[-1])
        framing = framing_of(shape, self._styles.graphic(shape.get("style-name", "")), file)
        width = framing.width_on_page(points(shape.get("width")), points(shape.get("height")))
        return self._draft.image(file, alt, width, framing)

    def _image_file(self, image: Element) -> bytes:
        if "href" in image.attrib:
            return self._package.part(posixpath.normpath(unquote(image.get("href", ""))))
        try:
            return b64decode(words_in(child(image, "binary-data")))
        except ValueError:
            return b""

    def _object(self, embedded: Element) -> list[Node]:
        root = descendant(embedded, "math")
        if root is NOTHING:
            root = self._package.xml(posixpath.normpath(f"{embedded.get('href')}/content.xml"))
        if root.tag != "math":
            is_chart = child(root, "body", "chart") is not NOTHING
            self._draft.omitted["left_out_charts" if is_chart else "left_out_objects"] += 1
            return []
        if root not in self._formulas:
            self._formulas[root] = from_mathml(root)
        return self._draft.formula(self._formulas[root], root.get("display") == "block")


def _is_hidden(element: Element, switches: dict[str, bool]) -> bool:
    """A shape that is not anchored as a character shows even if the text around it does not."""
    is_in_text = element.get("anchor-type", "as-char") == "as-char"
    return element.get("display") == "none" or (is_in_text and switches.get("hidden", False))


def _address(href: str) -> str:
    """A relative one starts from inside the package, and one to a heading spells its number."""
    if href.startswith("#") and (target := unquote(href)).endswith("|outline"):
        return re.sub(r"^#(\d+\.)*", "#", target.removesuffix("|outline"))
    return href.removeprefix("../")
