"""A web page's bytes as elements, and the little of its CSS that bears on meaning."""

import re
from collections.abc import Mapping
from contextlib import suppress
from xml.etree.ElementTree import Element

from lxml import etree

from coscribe_document.decoding import decode
from coscribe_document.importers.inlines import MONOSPACED, is_highlight
from coscribe_document.importers.markup import Builder, integer, require_few_tags

_CHARSET = re.compile(
    rb"(?:charset|encoding)\s*=\s*[\"']?(iso-8859-(?!1\b)\d\d?|windows-125[013-8]|koi8-[ru]"
    rb"|shift_jis|euc-[jk][pr]|gb\w+|big5|macintosh)",
    re.IGNORECASE,
)
_CLASS = re.compile(r"\w*\.([\w-]+)")
_PROPERTIES = re.compile(
    r"(?<![\w-])(font-(?:weight|style|family)|text-(?:decoration(?:-line)?|align)|vertical-align"
    r"|background(?:-color)?|display|(?:page-)?break-(?:before|after)|width|height|color"
    r"|margin-(?:left|top)|overflow|visibility|mso-(?:list|hide))\s*:([^;!]*)"
)
_SWITCHES_OFF = {"display": "none", "visibility": "hidden", "mso-hide": "all"}
_COLOUR = re.compile(r"#|rgb\(|black$|white$")
_ENDED_BY_THE_NEXT = ("p", "li", "dt", "dd")
_OFTEN_LEFT_OPEN = ("font", "span", "b", "i", "u", "em", "strong", "a", "small", "big")
Style = dict[str, str]


class _Mender(Builder):
    """A browser ends a paragraph or an item at the next one. libxml2 stops at an open `font`."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._open: list[tuple[str, int]] = []
        """Each with its depth as the parser counts it."""
        self._reported = 0

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if tag in _ENDED_BY_THE_NEXT:
            blocks = (each for each in reversed(self._open) if each[0] not in _OFTEN_LEFT_OPEN)
            name, depth = next(blocks, ("", 0))
            if name == tag:
                self._close_from(depth)
        self._reported += 1
        self._open.append((tag, self._reported))
        super().start(tag, attributes)

    def end(self, tag: str) -> None:
        self._close_from(self._reported)
        self._reported -= 1

    def _close_from(self, depth: int) -> None:
        while self._open and self._open[-1][1] >= depth:
            super().end(self._open.pop()[0])


def parse(name: str, data: bytes) -> Element:
    require_few_tags(name, data.count(b"<"))
    source = _decoded(name, data).removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    builder = _Mender(name)
    parser = etree.HTMLParser(target=builder, encoding="utf-8", huge_tree=True)  # type: ignore[call-overload]
    root: Element = etree.fromstring(source.encode() or b" ", parser)
    return root


def _decoded(name: str, data: bytes) -> str:
    """A page that is valid UTF-8 is that, whatever it was before someone saved it again."""
    with suppress(UnicodeDecodeError):
        if b"\0" not in data:
            return data.decode()
    if declared := _CHARSET.search(data[:2048]):
        with suppress(LookupError, UnicodeDecodeError):
            return data.decode(declared[1].decode())
    return decode(name, data)


class Stylesheet:
    """Word processors write bold and italics as classes. Only rules of one class are read."""

    def __init__(self, root: Element) -> None:
        self._classes: dict[str, Style] = {}
        self._hiding: set[str] = set()
        """The classes that some rule of one class hides."""
        for sheet in root.iter("style"):
            depth = 0
            for rule in (sheet.text or "").split("}") if sheet.get("media") != "print" else ():
                selectors, _, body = rule.partition("{")
                if depth == 0 and "{" not in body:
                    self._add(re.split(r"\*/|;", selectors)[-1], _declarations(body))
                depth = max(depth + rule.count("{") - 1, 0)
        self._shown = _classes_shown(root)
        if _may_change_unseen(root):
            self._hiding.clear()

    def of(self, element: Element) -> Style:
        style: Style = {}
        for name in element.get("class", "").split():
            style |= self._classes.get(name, {})
        return style | _declarations(element.get("style", ""))

    def hides(self, element: Element, style: Style) -> bool:
        """Tells whether a browser does not show the element, whose style is given."""
        classes = set(element.get("class", "").split())
        is_by_class = classes & self._hiding and not classes & self._shown
        if "hidden" in element.attrib or (is_by_class and "display" not in style):
            return True
        ground = style.get("background-color") or style.get("background")
        is_blacked_out = ground == style.get("color") and _COLOUR.match(ground or "")
        return _is_off(style) or (bool(is_blacked_out) and not len(element))

    def _add(self, selectors: str, style: Style) -> None:
        lasting = {key: value for key, value in style.items() if key not in _SWITCHES_OFF}
        for selector in selectors.split(","):
            if found := _CLASS.fullmatch(selector.strip()):
                self._classes.setdefault(found[1], {}).update(lasting)
                if _is_off(style) and found[0].startswith("."):
                    self._hiding.add(found[1])


def _is_off(style: Style) -> bool:
    return any(style.get(key) == value for key, value in _SWITCHES_OFF.items())


def _classes_shown(root: Element) -> set[str]:
    """Lists the classes named by any rule that shows something, under whatever condition."""
    shown = set()
    for sheet in root.iter("style"):
        for rule in (sheet.text or "").split("}"):
            selectors, _, body = rule.rpartition("{")
            style = _declarations(body)
            if style.keys() & _SWITCHES_OFF.keys() and not _is_off(style):
                shown.update(re.findall(r"\.([\w-]+)", selectors))
    return shown


def _may_change_unseen(root: Element) -> bool:
    """Tells whether a script, or a style sheet that is not read, may show what a class hides."""
    has_sheet = any("stylesheet" in link.get("rel", "") for link in root.iter("link"))
    return has_sheet or next(root.iter("script"), None) is not None


def switches(style: Style, is_inline: bool) -> dict[str, bool]:
    """The marks that a style turns on or off."""
    found = {}
    for key, value in style.items():
        if key == "font-weight":
            found["bold"] = value.startswith("bold") or integer(value) >= 600
        elif key == "font-style":
            found["italic"] = value != "normal"
        elif key.startswith("text-decoration"):
            lines = {"underline": "underline", "strike": "line-through"}
            found |= {name: True for name, line in lines.items() if line in value}
        elif key == "vertical-align" and value in ("super", "sub"):
            found[f"{value}script"] = True
        elif key == "font-family" and is_inline and MONOSPACED.search(value):
            found["code"] = True
        elif key.startswith("background") and is_inline and is_highlight(value):
            found["highlight"] = True
    return found


def _declarations(css: str) -> Style:
    return {key: value.strip()[:60] for key, value in _PROPERTIES.findall(css.lower())}
