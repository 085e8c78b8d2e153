"""What OpenDocument's styles say, through their inheritance."""

from typing import NamedTuple
from xml.etree.ElementTree import Element

from coscribe_document.importers.flow import ALIGNS
from coscribe_document.importers.inlines import MONOSPACED, is_highlight
from coscribe_document.importers.markup import NOTHING, child, descendant, integer, points
from coscribe_document.importers.roles import has_own_look, is_code_span, only_hidden, role_of

_LONGEST_CHAIN = 30
LIST_LEVELS = 10


class Style(NamedTuple):
    switches: dict[str, bool]
    """Marks that it turns on or off, by name; and `hidden`."""
    role: str = ""
    indent: float = 0
    align: str | None = None
    break_before: bool = False
    break_after: bool = False
    list_style: str = ""
    is_unnumbered: bool = False
    """As a heading, it is left out of the outline's count."""


class Level(NamedTuple):
    """Of a list style."""

    bullet: str = "•"
    first: str = ""
    """How its numbers start, as 1 or a; empty if it has none."""
    start: int = 1
    prefix: str = ""
    suffix: str = ""
    shown: int = 1
    """How many levels its label shows."""
    indent: float = 0


class Styles:
    def __init__(self, common: Element, content: Element) -> None:
        named, automatic = child(common, "styles"), child(content, "automatic-styles")
        self._automatic = set(automatic)
        self._elements = {
            (each.get("family", ""), each.get("name", "")): each
            for each in (*named.findall("style"), *automatic.findall("style"))
        }
        self._resolved: dict[tuple[str, str], Style] = {}
        self._lists = {
            each.get("name", ""): _levels(each)
            for each in (*named.findall("list-style"), *automatic.findall("list-style"))
        }
        self.outline = _levels(child(named, "outline-style"))

    def levels(self, list_style: str) -> dict[int, Level]:
        return self._lists.get(list_style, {})

    def graphic(self, name: str, depth: int = 0) -> dict[str, str]:
        """Returns the graphic properties of a frame's style, with those that it inherits."""
        element = self._elements.get(("graphic", name), NOTHING)
        parent = element.get("parent-style-name")
        inherited = self.graphic(parent, depth + 1) if parent and depth < _LONGEST_CHAIN else {}
        return inherited | child(element, "graphic-properties").attrib

    def named(self, family: str, name: str, depth: int = 0) -> Style:
        if (family, name) not in self._resolved:
            element = self._elements.get((family, name), NOTHING)
            parent, base = element.get("parent-style-name"), Style({})
            if parent and depth < _LONGEST_CHAIN:
                base = self.named(family, parent, depth + 1)
            style = _with_properties(base, element)
            if element not in self._automatic:
                style = _as_named(style, family, name, element)
            self._resolved[family, name] = style
        return self._resolved[family, name]


def _as_named(style: Style, family: str, name: str, element: Element) -> Style:
    name = element.get("display-name") or name.replace("_20_", " ")
    if family == "text":
        as_code = only_hidden(style.switches) | {"code": True}
        return style._replace(switches=as_code) if is_code_span(name) else style
    level = integer(element.get("default-outline-level"))
    role = role_of(name) or (f"heading {level}" if 0 < level <= LIST_LEVELS else style.role)
    if has_own_look(role) or name == "Heading":
        switches = only_hidden(style.switches)
        return Style(switches, role, align=style.align, is_unnumbered=style.is_unnumbered)
    return style._replace(role=role, switches=style.switches | {"code": False})


def _with_properties(base: Style, element: Element) -> Style:
    block = (
        child(element, "paragraph-properties").attrib | child(element, "table-properties").attrib
    )
    breaks = {side: block.get(f"break-{side}") for side in ("before", "after")}
    says_numbering = {"list-style-name", "default-outline-level"} & element.attrib.keys()
    return Style(
        base.switches | _switches(child(element, "text-properties").attrib),
        base.role,
        points(block["margin-left"]) if "margin-left" in block else base.indent,
        ALIGNS.get(block["text-align"]) if "text-align" in block else base.align,
        breaks["before"] == "page" if breaks["before"] else base.break_before,
        breaks["after"] == "page" if breaks["after"] else base.break_after,
        element.get("list-style-name", base.list_style),
        element.get("list-style-name") == "" if says_numbering else base.is_unnumbered,
    )


def _switches(properties: dict[str, str]) -> dict[str, bool]:
    found = {}
    for key, value in properties.items():
        match key:
            case "font-weight":
                found["bold"] = value == "bold" or integer(value) >= 600
            case "font-style":
                found["italic"] = value != "normal"
            case "text-underline-style":
                found["underline"] = value != "none"
            case "text-line-through-style":
                found["strike"] = value != "none"
            case "background-color":
                found["highlight"] = is_highlight(value)
            case "text-position":
                found["superscript"] = value.startswith("super") or integer(value) > 0
                found["subscript"] = value.startswith("sub") or integer(value) < 0
            case "font-name" | "font-family" if MONOSPACED.search(value[:60]):
                found["code"] = True
            case "display":
                found["hidden"] = value == "none"
    # Text that has the colour of its ground was blacked out by hand.
    if "color" in properties and properties["color"] == properties.get("background-color"):
        found["hidden"] = True
    return found


def _levels(style: Element) -> dict[int, Level]:
    """From 0."""
    levels = {}
    for each in style:
        old = child(each, "list-level-properties")
        indent = points(descendant(each, "list-level-label-alignment").get("margin-left"))
        is_counted = each.tag in ("list-level-style-number", "outline-level-style")
        levels[integer(each.get("level")) - 1] = Level(
            "" if is_counted else each.get("bullet-char", "•")[:1].strip(),
            each.get("num-format", "")[:1] if is_counted else "",
            integer(each.get("start-value"), 1),
            each.get("num-prefix", "")[:50],
            each.get("num-suffix", "")[:50],
            integer(each.get("display-levels"), 1),
            indent or points(old.get("space-before")) + points(old.get("min-label-width")),
        )
    return levels
