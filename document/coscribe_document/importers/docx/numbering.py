"""Counting list items and numbered headings as Word does."""

import re
from typing import NamedTuple
from xml.etree.ElementTree import Element

from coscribe_document.importers.docx.styles import Format, indent_of
from coscribe_document.importers.flow import AS_TEXT, Marker
from coscribe_document.importers.inlines import symbol
from coscribe_document.importers.markup import NOTHING, child, integer
from coscribe_document.importers.numerals import LETTERED, has_word, numeral

_FIRSTS = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}
_LEVELS = 9


class Counted(NamedTuple):
    marker: Marker
    label: str
    """As it is printed; empty for a bullet."""
    indent: float
    is_lettered: bool = False


class _Level(NamedTuple):
    format: str = "bullet"
    pattern: str = "•"
    start: int = 1
    indent: float | None = None
    style: str = ""
    restarts: bool = True


class _Instance(NamedTuple):
    definition: str
    """The instances of one definition count together."""
    levels: dict[int, _Level]
    restarts: dict[int, int]
    """Each applies once, to its first item of that level."""


class Numbering:
    def __init__(self, root: Element) -> None:
        abstract = {each.get("abstractNumId", ""): each for each in root.findall("abstractNum")}
        by_style = {child(each, "styleLink").get("val"): key for key, each in abstract.items()}
        levels = {key: _levels(each.findall("lvl")) for key, each in abstract.items()}
        links = {key: child(each, "numStyleLink").get("val", "") for key, each in abstract.items()}
        self._instances: dict[str, _Instance] = {}
        self._counts: dict[str, dict[int, int]] = {}
        for each in root.findall("num"):
            key = child(each, "abstractNumId").get("val", "")
            key = by_style.get(links.get(key, ""), key)
            restarts = {
                integer(override.get("ilvl")): integer(start.get("val"))
                for override in each.findall("lvlOverride")
                for start in override.findall("startOverride")
            }
            own = levels.get(key, {}) | _levels(list(each.iter("lvl")))
            self._instances[each.get("numId", "")] = _Instance(key, own, restarts)

    def count(self, paragraph: Format) -> Counted | None:
        if paragraph.list_id == "0" or paragraph.list_id not in self._instances:
            return None
        definition, levels, restarts = self._instances[paragraph.list_id]
        depth = paragraph.list_level
        if depth is None:
            depth = next((n for n, each in levels.items() if each.style == paragraph.style), 0)
        depth = min(max(depth, 0), _LEVELS - 1)
        level, counts = levels.get(depth, _Level()), self._counts.setdefault(definition, {})
        counts[depth] = restarts.pop(depth, counts.get(depth, level.start - 1) + 1)
        for deeper in [n for n in counts if n > depth and levels.get(n, _Level()).restarts]:
            del counts[deeper]
        indent = 36.0 * (depth + 1) if level.indent is None else level.indent
        if level.format in ("bullet", "none") or not level.pattern.strip():
            sign = re.sub("%.", "", level.pattern).strip()
            return Counted(Marker(depth, definition, None, sign), "", indent)

        def shown(found: re.Match[str]) -> str:
            at = int(found[1]) - 1
            other = levels.get(at, _Level())
            return numeral(counts.setdefault(at, other.start), _FIRSTS.get(other.format, "1"))

        label = re.sub("%([1-9])", shown, level.pattern)
        marker = Marker(depth, definition, counts[depth])
        if has_word(level.pattern):
            marker = AS_TEXT
        return Counted(marker, label, indent, _FIRSTS.get(level.format) in LETTERED)


def _levels(elements: list[Element]) -> dict[int, _Level]:
    levels = {}
    for each in elements:
        pattern = child(each, "lvlText").get("val", "•")[:100]
        if len(pattern) == 1 and pattern >= "\uf000":
            font = child(each, "rPr", "rFonts").get("ascii", "")
            pattern = symbol(font, ord(pattern)) or "•"
        format = next(each.iter("numFmt"), NOTHING).get("val", "decimal")
        levels[integer(each.get("ilvl")) % _LEVELS] = _Level(
            format,
            pattern,
            integer(child(each, "start").get("val"), 1),
            indent_of(child(each, "pPr")),
            child(each, "pStyle").get("val", "?"),
            child(each, "lvlRestart").get("val") != "0",
        )
    return levels
