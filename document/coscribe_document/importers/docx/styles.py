"""What Word's styles and direct formatting say, through their inheritance."""

from typing import NamedTuple
from xml.etree.ElementTree import Element

from coscribe_document.importers.flow import ALIGNS
from coscribe_document.importers.inlines import MONOSPACED, is_highlight
from coscribe_document.importers.markup import NOTHING, child, integer, points
from coscribe_document.importers.roles import has_own_look, is_code_span, only_hidden, role_of

Switches = dict[str, bool]
"""Marks that are turned on or off, by name; and `hidden`."""
_SWITCHES = {
    "b": "bold",
    "i": "italic",
    "strike": "strike",
    "dstrike": "strike",
    "u": "underline",
    "highlight": "highlight",
    "vanish": "hidden",
}
_OFF = ("0", "false", "off", "none", "nil", "white")
"""Google Docs gives paragraphs a border of `nil`, and pasted text a white highlight."""
_LONGEST_CHAIN = 30
_BODY_LEVEL = 9
_LEAST_LIFT = 5
"""In half points, of text that is raised or lowered by hand."""


class Format(NamedTuple):
    """Of a paragraph, or of a style."""

    switches: Switches
    role: str = ""
    list_id: str = ""
    list_level: int | None = None
    indent: float | None = None
    align: str | None = None
    starts_page: bool = False
    style: str = ""


class Styles:
    def __init__(self, root: Element) -> None:
        self._elements = {each.get("styleId", ""): each for each in root.findall("style")}
        self._resolved: dict[str, Format] = {}

    def of_paragraph(self, properties: Element) -> Format:
        style = self._named(child(properties, "pStyle").get("val", ""))
        if has_own_look(style.role):
            style = style._replace(switches=only_hidden(style.switches), indent=None)
        return _with_properties(style, properties)

    def of_run(self, properties: Element, paragraph: Format) -> Switches:
        if not len(properties):
            return paragraph.switches
        style = self._named(child(properties, "rStyle").get("val", ""))
        return paragraph.switches | style.switches | _switches(properties)

    def _named(self, identifier: str, depth: int = 0) -> Format:
        if identifier not in self._resolved:
            style = self._elements.get(identifier, NOTHING)
            name = child(style, "name").get("val", identifier)
            parent = child(style, "basedOn").get("val")
            base = Format({})
            if parent and depth < _LONGEST_CHAIN:
                base = self._named(parent, depth + 1)
            found = _with_properties(base, child(style, "pPr"))
            switches = base.switches | _switches(child(style, "rPr"))
            if style.get("type") == "paragraph":
                switches.pop("code", None)
            elif is_code_span(name):
                switches = only_hidden(switches) | {"code": True}
            role = role_of(name) or found.role
            self._resolved[identifier] = found._replace(
                switches=switches, role=role, style=identifier
            )
        return self._resolved[identifier]


def is_on(setting: Element) -> bool:
    return setting is not NOTHING and setting.get("val") not in _OFF


def indent_of(properties: Element) -> float | None:
    indent = child(properties, "ind")
    left = indent.get("left") or indent.get("start")
    if left is None:
        return None
    return points(left) if left[-1:].isalpha() else integer(left) / 20


def _with_properties(base: Format, properties: Element) -> Format:
    for each in properties:
        value = each.get("val", "")
        if each.tag == "numPr":
            level = child(each, "ilvl").get("val")
            base = base._replace(
                list_id=child(each, "numId").get("val", base.list_id),
                list_level=base.list_level if level is None else integer(level),
                indent=None,
            )
        elif each.tag == "ind" and (indent := indent_of(properties)) is not None:
            base = base._replace(indent=indent)
        elif each.tag == "jc":
            base = base._replace(align=ALIGNS.get(value))
        elif each.tag == "pageBreakBefore":
            base = base._replace(starts_page=is_on(each))
        elif each.tag == "outlineLvl" and 0 <= integer(value) < _BODY_LEVEL:
            base = base._replace(role=f"heading {integer(value) + 1}")
        elif each.tag == "outlineLvl" and base.role.startswith("heading"):
            base = base._replace(role="")
    return base


def _switches(properties: Element) -> Switches:
    found: Switches = {}
    for each in properties:
        if each.tag in _SWITCHES:
            name = _SWITCHES[each.tag]
            found[name] = found.get(name, False) or is_on(each)
        elif each.tag == "vertAlign":
            found |= {name: each.get("val") == name for name in ("subscript", "superscript")}
        elif each.tag == "position" and abs(lift := integer(each.get("val"))) >= _LEAST_LIFT:
            found["superscript" if lift > 0 else "subscript"] = True
        elif each.tag == "rFonts" and "ascii" in each.attrib:
            found["code"] = bool(MONOSPACED.search(each.get("ascii", "")[:60]))
        elif each.tag == "shd" and is_highlight(each.get("fill", "")):
            found["highlight"] = True
    if _is_blacked_out(properties):
        found["hidden"] = True
    return found


def _is_blacked_out(properties: Element) -> bool:
    """Tells whether the text has the colour of its ground, as in a redaction made by hand."""
    ink = child(properties, "color").get("val", "auto").lower()
    highlight = child(properties, "highlight")
    if is_on(highlight):
        return highlight.get("val") == "black" and ink in ("auto", "000000")
    return ink != "auto" and ink == child(properties, "shd").get("fill", "").lower()
