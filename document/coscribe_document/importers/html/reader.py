"""A web page's elements as blocks. Nothing that it names is fetched or opened."""

import re
from base64 import b64decode
from collections import deque
from dataclasses import dataclass, field
from typing import NamedTuple
from urllib.parse import unquote_to_bytes
from xml.etree.ElementTree import Element

from coscribe_document.importers.draft import Draft, Read
from coscribe_document.importers.flow import (
    ALIGNS,
    AS_TEXT,
    CONTENTS,
    PAGE_BREAK,
    RULE,
    Entry,
    Marker,
    list_item,
    list_of,
    marker_of,
    nested,
    paragraph_entry,
)
from coscribe_document.importers.framing import Framing
from coscribe_document.importers.html.crops import address_with, crop_of
from coscribe_document.importers.html.notes import leads_back, notes_by_call
from coscribe_document.importers.html.parsing import Style, Stylesheet, parse, switches
from coscribe_document.importers.html.word_processors import flat_list_entries, make_plain
from coscribe_document.importers.inlines import BREAK, marks_named, verbatim
from coscribe_document.importers.latex import from_mathml
from coscribe_document.importers.markup import child, integer, outermost, points, words_in
from coscribe_document.importers.numerals import LETTERED
from coscribe_document.importers.tables import Cell, cell_of, table
from coscribe_document.markdown.shapes import EMPTY_PARAGRAPH
from coscribe_document.tree import Mark, Node, node, text

_MARKS = {
    **dict.fromkeys(("b", "strong", "dt", "summary"), "bold"),
    **dict.fromkeys(("i", "em", "cite", "dfn", "var"), "italic"),
    **dict.fromkeys(("s", "strike", "del"), "strike"),
    **dict.fromkeys(("code", "kbd", "samp", "tt"), "code"),
    "u": "underline",
    "mark": "highlight",
    "sub": "subscript",
    "sup": "superscript",
}
_BLOCK = re.compile(
    "address|article|aside|blockquote|body|caption|center|d[dlt]|details|div|fieldset|figcaption"
    "|figure|footer|form|h[1-6r]|header|legend|li|main|menu|nav|[ou]l|p|pre|section|summary|table"
    "|t[dhr]"
)
_UNSEEN = ("title", "script", "style", "template", "rp", "rt", "datalist", "noframes")
_LEFT_OUT = {
    **dict.fromkeys(("iframe", "object", "video", "audio", "canvas"), "left_out_objects"),
    **dict.fromkeys(("select", "textarea", "button"), "left_out_forms"),
    "svg": "left_out_drawings",
    "nav": "left_out_menus",
}
_CALLOUTS = ("note", "tip", "important", "warning", "caution")
_CALLOUT_TITLES = (*_CALLOUTS, "remarque", "conseil", "avertissement", "attention")
_PLAIN = Entry(EMPTY_PARAGRAPH)


def read(name: str, data: bytes) -> Read:
    root, draft = parse(name, data), Draft(name)
    draft.omitted["left_out_comments"] = make_plain(root)
    return draft.finish(_Page(draft, root).body(root))


class _Setting(NamedTuple):
    """What an element passes on to those inside it."""

    switches: dict[str, bool]
    link: Mark | None = None
    align: str | None = None
    level: int = 0


@dataclass
class _Flow:
    entries: list[Entry] = field(default_factory=list)
    inlines: list[Node] = field(default_factory=list)
    marker: Marker | None = None
    """For the paragraph in hand, which Word wrote in place of a list item."""


class _Page:
    def __init__(self, draft: Draft, root: Element) -> None:
        self._draft, self._sheet = draft, Stylesheet(root)
        self._calls = notes_by_call(root)
        self._notes = dict.fromkeys(self._calls.values())
        self._called: dict[Element, list[Node]] = {}
        self._unread = deque[Element]()
        self._around_images = {image: box for box in root.iter() for image in box.findall("img")}

    def body(self, root: Element) -> list[Node]:
        """A note whose call is not shown, as in code or in a menu, comes at its end as text."""
        blocks = self._with_its_notes(root)
        for note in self._notes:
            if note not in self._called:
                blocks += self._with_its_notes(note)
        return blocks

    def _with_its_notes(self, parent: Element) -> list[Node]:
        blocks = self._blocks(parent, _Setting({}))
        while self._unread:
            note = self._unread.popleft()
            self._called[note] = self._blocks(note, _Setting({}))
        return blocks

    def _call(self, note: Element) -> Node:
        if note not in self._called:
            self._called[note] = []
            self._unread.append(note)
        return self._draft.note(note, lambda: self._called[note])

    def entries(self, parent: Element, setting: _Setting) -> list[Entry]:
        self._inside(parent, flow := _Flow(), setting)
        self._end_paragraph(flow, setting)
        return flow.entries

    def _inside(self, parent: Element, flow: _Flow, setting: _Setting) -> None:
        self._text(parent.text, flow, setting)
        for each in parent:
            self._element(each, flow, setting)
            self._text(each.tail, flow, setting)

    def _text(self, value: str | None, flow: _Flow, setting: _Setting) -> None:
        if value:
            names = frozenset(name for name, on in setting.switches.items() if on)
            flow.inlines.append(self._draft.text(value, marks_named(names, setting.link)))

    def _end_paragraph(self, flow: _Flow, setting: _Setting) -> None:
        if flow.inlines:
            shape = _PLAIN._replace(align=setting.align, marker=flow.marker)
            flow.entries += paragraph_entry(self._draft, flow.inlines, shape, setting.level)
            flow.inlines, flow.marker = [], None

    def _element(self, element: Element, flow: _Flow, outer: _Setting) -> None:
        style = self._sheet.of(element)
        if element.tag in _UNSEEN or element in self._notes or self._is_left_out(element, style):
            return
        is_block = bool(_BLOCK.fullmatch(element.tag))
        if is_block:
            self._end_paragraph(flow, outer)
        for name in filter(None, (element.get("id"), element.get("name"))):
            self._draft.bookmark(name)
        setting = self._setting(element, style, outer, is_block)
        if _breaks(style, "before") and (flow.entries or flow.inlines):
            self._end_paragraph(flow, outer)
            flow.entries.append(Entry(PAGE_BREAK))
        if not is_block:
            self._inline(element, style, flow, setting)
        elif (blocks := self._block(element, setting)) is not None:
            flow.entries += flat_list_entries(element, blocks)
        else:
            if level := re.search(r"level(\d)", style.get("mso-list", "")):
                flow.marker = Marker(int(level[1])) if not setting.level else None
            self._inside(element, flow, setting)
            self._end_paragraph(flow, setting)
        if is_block and (_breaks(style, "after") or element.get("class") == "page_break"):
            flow.entries.append(Entry(PAGE_BREAK))

    def _is_left_out(self, element: Element, style: Style) -> bool:
        kind = _LEFT_OUT.get(element.tag) if not _is_contents(element) else None
        if element.get("class", "").startswith("running ") and element.tag in ("header", "footer"):
            kind = "left_out_headers"
        elif self._sheet.hides(element, style):
            self._draft.omitted["left_out_hidden"] += bool(words_in(element))
            return True
        if kind:
            self._draft.omitted[kind] += 1
        # KaTeX draws each formula a second time, beside its MathML.
        return bool(kind) or element.get("class") == "katex-html"

    def _setting(self, element: Element, style: Style, outer: _Setting, is_block: bool) -> _Setting:
        own = {_MARKS[element.tag]: True} if element.tag in _MARKS else {}
        setting = outer._replace(switches=outer.switches | own | switches(style, not is_block))
        if element.tag == "a" and element not in self._calls:
            link = self._draft.link(element.get("href", ""))
            return setting._replace(link=link or outer.link)
        if is_block and (align := style.get("text-align") or element.get("align", "").lower()):
            setting = setting._replace(align=ALIGNS.get(align))
        if re.fullmatch("h[1-6]", element.tag):
            return setting._replace(level=int(element.tag[1]))
        return setting

    def _inline(self, element: Element, style: Style, flow: _Flow, setting: _Setting) -> None:
        if element in self._calls:
            flow.inlines.append(self._call(self._calls[element]))
        elif element.tag == "a" and self._calls and leads_back(element):
            return
        elif element.tag == "br":
            flow.inlines.append(BREAK)
        elif element.tag == "img":
            links = [setting.link] if setting.link else []
            flow.inlines += [each.with_marks(links) for each in self._image(element, style)]
        elif element.tag == "math":
            display = element.get("display") == "block"
            flow.inlines += self._draft.formula(from_mathml(element), display)
        elif element.tag == "input" and element.get("type", "").lower() == "checkbox":
            flow.inlines.append(text("☒ " if "checked" in element.attrib else "☐ "))
        elif style.get("mso-list") == "ignore" and flow.marker:
            flow.marker = marker_of(words_in(element), flow.marker.level)
            self._draft.omitted["lettered_lists"] += flow.marker.sign == "a"
            if flow.marker == AS_TEXT:
                flow.marker = None
                self._text(f"{words_in(element)} ", flow, setting)
        else:
            if element.tag in ("input", "embed") and element.get("type") != "hidden":
                kind = "left_out_forms" if element.tag == "input" else "left_out_objects"
                self._draft.omitted[kind] += 1
            quotes = "“”" if element.tag == "q" else ""
            self._text(quotes[:1], flow, setting)
            self._inside(element, flow, setting)
            self._text(quotes[1:], flow, setting)

    def _image(self, element: Element, style: Style) -> list[Node]:
        src, alt = element.get("src", "").strip(), element.get("alt", "")
        width = points(style.get("width") or element.get("width"))
        crop = crop_of(style, self._sheet.of(self._around_images[element]))
        width *= 1 - crop.left - crop.right
        if src and src[:5].lower() != "data:":
            images = [self._draft.image_at(address_with(src, crop), alt, width)]
        else:
            images = self._draft.image(_embedded(src), alt, width, Framing(crop))
        title = " ".join(self._draft.text(element.get("title", "")).text.split())
        return [each.with_attrs(title=title or None) for each in images]

    def _blocks(self, parent: Element, setting: _Setting) -> list[Node]:
        return nested(self.entries(parent, setting))

    def _block(self, element: Element, setting: _Setting) -> list[Node] | None:
        """None for one that only holds others."""
        classes = element.get("class", "").lower().split()
        if _is_contents(element):
            return [CONTENTS]
        if {"callout", "markdown-alert", "admonition"}.intersection(classes):
            about = " ".join([*classes, next(iter(element), element).get("class", "")])
            if kind := next((each for each in _CALLOUTS if each in about), None):
                blocks = self._blocks(element, setting)
                is_titled = len(blocks) > 1 and blocks[0].plain_text().lower() in _CALLOUT_TITLES
                return [node("callout", blocks[is_titled:] or [EMPTY_PARAGRAPH], kind=kind.upper())]
        match element.tag:
            case "hr":
                return [RULE]
            case "blockquote":
                blocks = self._blocks(element, setting)
                return [node("blockquote", blocks)] if blocks else []
            case "pre":
                return self._code(element)
            case "ul" | "ol" | "menu":
                return self._list(element, setting)
            case "table":
                return self._table(element, setting)
            case "section" | "div" if "footnotes" in classes and self._notes:
                return [each for each in self._blocks(element, setting) if each != RULE]
        return None

    def _code(self, element: Element) -> list[Node]:
        for inner in list(element.iter()):
            if self._sheet.hides(inner, self._sheet.of(inner)):
                self._draft.omitted["left_out_hidden"] += bool(words_in(inner))
                inner.text = None
                del inner[:]
        for line_break in element.iter("br"):
            line_break.text = "\n"
        code = verbatim([self._draft.text("".join(element.itertext()))]).strip("\n")
        classes = f"{element.get('class')} {child(element, 'code').get('class')}"
        named = re.search(r"(?:language-|lang-|sourceCode )([\w+#-]+)", classes)
        return [node("codeBlock", [text(code)], language=named and named[1])] if code else []

    def _list(self, element: Element, setting: _Setting) -> list[Node]:
        number = integer(element.get("start"), 1)
        runs: list[tuple[int, list[list[Node]]]] = []
        self._text(element.text, before := _Flow(), setting)
        self._end_paragraph(before, setting)
        lead = nested(before.entries)
        for each in element:
            flow = _Flow()
            self._element(each, flow, setting)
            self._text(each.tail, flow, setting)
            self._end_paragraph(flow, setting)
            blocks = nested(flow.entries, finds_tasks=False)
            if each.tag != "li":  # Such as a list that is nested beside its item, not in it.
                (runs[-1][1][-1] if runs else lead).extend(blocks)
            elif blocks:
                stated = integer(each.get("value"), number) if element.tag == "ol" else number
                if stated != number or not runs:
                    runs.append((stated, []))
                runs[-1][1].append(blocks)
                number = stated + 1
                self._draft.omitted["lettered_lists"] += element.get("type") in LETTERED
        return lead + [
            list_of([list_item(i, None) for i in items], start if element.tag == "ol" else None)
            for start, items in runs
        ]

    def _table(self, element: Element, setting: _Setting) -> list[Node] | None:
        """None for one that lays out a page."""
        found = list(outermost(element, "td", "th"))
        is_single = [each.tag for each in found] in ([], ["td"])
        if is_single or element.get("role") in ("presentation", "none"):
            return None
        setting = setting._replace(align=None, level=0)
        rows: list[list[Cell]] = []
        feet: list[list[Cell]] = []
        self._rows(element, rows, feet, around := _Flow(), setting)
        self._end_paragraph(around, setting)
        return nested(around.entries) + table(self._draft, rows + feet)

    def _rows(
        self,
        parent: Element,
        rows: list[list[Cell]],
        feet: list[list[Cell]],
        around: _Flow,
        setting: _Setting,
    ) -> None:
        """What is in no cell, as a caption, goes `around` the table."""
        self._text(parent.text, around, setting)
        for each in parent:
            style = self._sheet.of(each)
            if each.tag not in ("td", "th", "tr", "thead", "tbody", "tfoot", "form"):
                self._element(each, around, setting)
            elif self._is_left_out(each, style):
                pass
            elif each.tag in ("td", "th"):
                entries = self.entries(each, self._setting(each, style, setting, True))
                spans = integer(each.get("colspan"), 1), integer(each.get("rowspan"), 1) or 65_534
                rows += [] if rows else [[]]
                rows[-1].append(cell_of(entries, *spans, header=each.tag == "th"))
            else:
                rows += [[]] if each.tag == "tr" else []
                inner = self._setting(each, style, setting, True)
                self._rows(each, feet if each.tag == "tfoot" else rows, feet, around, inner)
            self._text(each.tail, around, setting)


def _is_contents(element: Element) -> bool:
    return element.get("role") == "doc-toc" or (element.tag, element.get("id")) == ("nav", "TOC")


def _breaks(style: Style, side: str) -> bool:
    return style.get(f"page-break-{side}") == "always" or style.get(f"break-{side}") == "page"


def _embedded(uri: str) -> bytes:
    kind, _, payload = uri.partition(",")
    if not kind.lower().endswith(";base64"):
        return unquote_to_bytes(payload)
    digits = re.sub(rb"[^A-Za-z0-9+/]", b"", unquote_to_bytes(payload))
    return b64decode(digits + b"==") if len(digits) % 4 != 1 else b""
