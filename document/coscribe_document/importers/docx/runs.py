"""The inside of a Word paragraph: text, links, fields, notes, pictures and formulas."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

from coscribe_document.importers.docx import fields, pictures
from coscribe_document.importers.docx.formulas import from_omml
from coscribe_document.importers.docx.parts import Part
from coscribe_document.importers.docx.styles import Format, Styles, is_on
from coscribe_document.importers.draft import Draft
from coscribe_document.importers.flow import CONTENTS, PAGE_BREAK, RULE
from coscribe_document.importers.inlines import BREAK, marks_named, symbol
from coscribe_document.importers.markup import (
    NOTHING,
    child,
    descendant,
    integer,
    outermost,
)
from coscribe_document.tree import Mark, Node

_CHARACTERS = {"tab": "\t", "ptab": "\t", "noBreakHyphen": "\u2011"}
_SKIPPED = ("pPr", "rPr", "sdtPr", "sdtEndPr", "rt")


@dataclass
class Line:
    """What a paragraph holds. A page break or a table of contents may be among its nodes."""

    format: Format
    nodes: list[Node] = field(default_factory=list)
    floats: list[Node] = field(default_factory=list)
    """Pictures that the text flows around."""
    boxes: list[Element] = field(default_factory=list)
    bookmarks: list[str] = field(default_factory=list)


class Runs:
    def __init__(
        self,
        draft: Draft,
        part: Part,
        styles: Styles,
        call: Callable[[str, str], list[Node]],
        calls: dict[str, list[Node]],
    ) -> None:
        """`call` takes the kind and the id of a note. `calls` gathers them by their bookmark."""
        self._draft, self._part, self._styles, self._call = draft, part, styles, call
        self._paired = fields.paired(part.root)
        self._fields = [fields.Field()]
        self._calls = calls
        self._was_hidden = False

    @property
    def is_silent(self) -> bool:
        return self._fields[-1].is_silent or self._fields[-1].in_code

    @contextmanager
    def outside_fields(self) -> Iterator[None]:
        """For a text box, which is read after its paragraph, where a field may have begun."""
        around, self._fields = self._fields, [fields.Field()]
        yield
        self._fields = around

    def read(self, parent: Element, line: Line, link: Mark | None = None) -> None:
        for each in parent:
            if each.tag == "r":
                self._run(each, line, link)
            elif each.tag == "hyperlink":
                url, anchor = self._part.address(each.get("id", "")), each.get("anchor")
                self.read(each, line, self._draft.link(f"{url}#{anchor}" if anchor else url))
            elif each.tag == "fldSimple":
                self._begin(each.get("instr", ""))
                self._separate(line)
                self.read(each, line, link)
                self._end()
            elif each.tag == "bookmarkStart":
                line.bookmarks.append(each.get("name", ""))
                self._draft.bookmark(line.bookmarks[-1])
            elif each.tag in ("oMath", "oMathPara"):
                for formula in each.iter("oMath") if each.tag == "oMathPara" else [each]:
                    line.nodes += self._draft.formula(from_omml(formula), formula is not each)
            elif each.tag not in _SKIPPED:
                self.read(each, line, link)

    def _run(self, run: Element, line: Line, link: Mark | None) -> None:
        switches = self._styles.of_run(child(run, "rPr"), line.format)
        names = frozenset(name for name, on in switches.items() if on)
        for each in run:
            if each.tag == "fldChar":
                self._field_mark(each, line)
            elif each.tag == "instrText":
                self._fields[-1].code.append(each.text or "")
            elif each.tag == "rPr" or self.is_silent:
                continue
            elif "hidden" in names:
                self._draft.omitted["left_out_hidden"] += not self._was_hidden
                self._was_hidden = True
            else:
                self._was_hidden = False
                self._content(each, line, names, link or self._fields[-1].link)

    def _content(self, each: Element, line: Line, names: frozenset[str], link: Mark | None) -> None:
        if each.tag == "t" or each.tag in _CHARACTERS:
            value = _CHARACTERS.get(each.tag) or each.text or ""
            line.nodes.append(self._draft.text(value, marks_named(names, link)))
        elif each.tag == "sym":
            code = re.fullmatch("[0-9a-fA-F]{1,4}", each.get("char", ""))
            value = symbol(each.get("font", ""), int(code[0], 16)) if code else ""
            self._draft.omitted["left_out_symbols"] += not value
            line.nodes.append(self._draft.text(value, marks_named(names, link)))
        elif each.tag in ("br", "cr"):
            line.nodes.append(PAGE_BREAK if each.get("type") == "page" else BREAK)
        elif each.tag in ("footnoteReference", "endnoteReference"):
            call = self._call(each.tag.removesuffix("Reference"), each.get("id", ""))
            self._calls |= dict.fromkeys(line.bookmarks[-1:], call)
            line.nodes += call
        elif each.tag in ("drawing", "pict"):
            shown = self._drawing(each, line)
            place = line.nodes if each.find("anchor") is None else line.floats
            place += [i.with_marks([link]) if link and i != RULE else i for i in shown]
        elif each.tag in ("object", "contentPart"):
            self._draft.omitted["left_out_objects"] += 1
        elif each.tag == "ruby":
            self.read(each, line, link)
        elif each.tag == "AlternateContent":
            for inner in each:
                self._content(inner, line, names, link)

    def _drawing(self, drawing: Element, line: Line) -> list[Node]:
        if pictures.is_hidden(drawing):
            self._draft.omitted["left_out_hidden"] += 1
            return []
        held = list(outermost(drawing, "txbxContent", "pic", "imagedata", "chart", "relIds"))
        if not held and descendant(drawing, "rect").get("hr"):
            return [RULE]
        self._draft.omitted["left_out_drawings"] += not held
        about, shape = descendant(drawing, "docPr"), descendant(drawing, "shape")
        alt = about.get("descr") or about.get("title") or shape.get("alt", "")
        size = pictures.size_of(drawing) if len(held) == 1 else (0, 0)
        images = []
        for each in held:
            if each.tag == "txbxContent":
                line.boxes.append(each)
            elif each.tag in ("chart", "relIds"):
                self._draft.omitted["left_out_charts"] += 1
            else:
                file = self._part.file(descendant(each, "blip").get("embed") or each.get("id", ""))
                framing = pictures.framing_of(each, drawing)
                images += self._draft.image(file, alt, framing.width_on_page(*size), framing)
        return images

    def _field_mark(self, sign: Element, line: Line) -> None:
        if sign not in self._paired:
            return
        kind = sign.get("fldCharType")
        if kind == "begin":
            line.nodes += [] if self.is_silent else self._form_value(child(sign, "ffData"))
            self._begin("")
            return
        if self._fields[-1].in_code:
            self._separate(line)
        if kind == "end":
            self._end()

    def _form_value(self, data: Element) -> list[Node]:
        """Check boxes and drop-down lists keep their value outside the text."""
        if (box := child(data, "checkBox")) is not NOTHING:
            state = child(box, "default" if box.find("checked") is None else "checked")
            return [self._draft.text("☒" if is_on(state) else "☐")]
        chosen = max(integer(child(data, "ddList", "result").get("val")), 0)
        choices = child(data, "ddList").findall("listEntry")[chosen : chosen + 1]
        return [self._draft.text(each.get("val", "")) for each in choices]

    def _begin(self, code: str) -> None:
        self._fields.append(fields.Field(self.is_silent, self._fields[-1].link, [code], True))

    def _separate(self, line: Line) -> None:
        current = self._fields[-1]
        words, current.in_code = fields.arguments("".join(current.code)), False
        if current.is_silent:
            return
        current.link = self._draft.link(fields.address(words)) or current.link
        if words[0] == "TOC" and not {"\\c", "\\a"} & set(words):
            line.nodes.append(CONTENTS)
            current.is_silent = True
        elif words[0] == "NOTEREF" and words[1] in self._calls:
            line.nodes += self._calls[words[1]]
            current.is_silent = True

    def _end(self) -> None:
        if len(self._fields) > 1:
            self._fields.pop()
