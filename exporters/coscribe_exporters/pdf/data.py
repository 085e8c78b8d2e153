"""A layout as the JSON that `document.typ` prints."""

import re
from bisect import bisect_right
from dataclasses import asdict
from itertools import pairwise
from typing import Any

from coscribe_exporters.handlers import Handlers, handler_table
from coscribe_exporters.layout import elements as el
from coscribe_exporters.layout import styles
from coscribe_exporters.layout.measure import MONOSPACE_EMS, text_width
from coscribe_exporters.pdf.standards import Standards

Json = dict[str, Any]

_WORD = re.compile("([^ \u0590-\U0010ffff]+)")
"""Scripts past Armenian either break anywhere or must not be cut."""
_LONG_RUN = 2000
_KEPT_WHOLE = (
    el.Paragraph,
    el.Code,
    el.Figure,
    el.Equation,
    el.List,
    el.Quote,
    el.Box,
    el.Table,
    el.Rule,
)
_LETTER = re.compile("(?s:.)[\u0300-\u036f]*")


class DataWriter:
    def __init__(self, layout: el.Layout, standards: Standards) -> None:
        self.files: dict[el.Bitmap, str] = {}
        self.characters: set[str] = set()
        """Those that have to be drawn."""
        self._layout = layout
        self._standards = standards
        self._listed = {
            entry.anchor
            for block in layout.blocks
            if isinstance(block, el.Contents)
            for entry in block.entries
        }
        self._role, self._align = "body", layout.styles["body"].align
        """The style that the container in hand gives to its paragraphs."""

    def document(self) -> Json:
        layout, sheet = self._layout, self._layout.sheet
        width = sheet.text_width
        return {
            "title": self._standards.title(layout.title),
            "dated": bool(self._standards.names),
            "authors": [layout.author] if layout.author else [],
            "language": layout.language,
            "region": layout.region or None,
            "sheet": asdict(sheet)
            | {"header_distance": sheet.header_distance, "footer_distance": sheet.footer_distance},
            "styles": {role: asdict(style) for role, style in layout.styles.items()},
            "colors": dict(layout.template.colors),
            "metrics": {
                "rule": el.RULE_WIDTH,
                "cell_x": el.CELL_PADDING_X,
                "cell_y": el.CELL_PADDING_Y,
                "bar": styles.BAR_WIDTH,
                "frame": styles.FRAME_WIDTH,
                "rule_padding": styles.RULE_PADDING,
                "box_padding": styles.BOX_PADDING_Y,
                "bar_padding": styles.BAR_PADDING,
                "code_padding": styles.CODE_PADDING,
                "code_scale": layout.styles["code"].size / layout.styles["body"].size,
                "table_gap": layout.table_gap,
            },
            "running": self._running(layout.running),
            "first_running": layout.first_running and self._running(layout.first_running),
            "blocks": self._body(),
            "footnotes": {
                number: (
                    self._inlines(note.lead.inlines, "footnote", width),
                    self._blocks_in("footnote", "left", note.rest, width),
                )
                for number, note in layout.footnotes.items()
            },
        }

    def _running(self, running: el.Running) -> Json:
        width = self._layout.sheet.text_width
        return {
            "header": [self._inlines(part, "header", width) for part in running.header],
            "footer": [self._inlines(part, "footer", width) for part in running.footer],
            "logo": running.logo and self._paragraph(running.logo, width),
        }

    def _body(self) -> list[Any]:
        blocks, width = self._layout.blocks, self._layout.sheet.text_width
        printed = self._blocks(blocks, width)
        if isinstance(blocks[-1], el.Signature) and isinstance(blocks[-2:][0], _KEPT_WHOLE):
            printed[-2] = {"type": "kept", "blocks": [printed[-2]]}
        return printed

    def _blocks(self, blocks: list[el.Block], width: float) -> list[Any]:
        printed: list[Any] = []
        for each in blocks:
            if isinstance(each, el.Paragraph) and self._is_usual(each):
                after = self._layout.styles[each.role].after if each.after is None else each.after
                printed.append([self._inlines(each.inlines, each.role, width), after])
            else:
                data = _BLOCKS[type(each)](self, each, width)
                printed.append({"type": type(each).__name__, **data})
        return printed

    def _blocks_in(self, role: str, align: str, blocks: list[el.Block], width: float) -> list[Any]:
        outer = self._role, self._align
        self._role, self._align = role, align
        printed = self._blocks(blocks, width)
        self._role, self._align = outer
        return printed

    def _is_usual(self, paragraph: el.Paragraph) -> bool:
        role = "body" if paragraph.role in ("list", "quote") else paragraph.role
        align = paragraph.align or self._layout.styles[role].align
        special = paragraph.rtl or paragraph.anchor or not paragraph.inlines
        return (role, align) == (self._role, self._align) and not special

    def _inlines(self, inlines: list[el.Inline], role: str, width: float) -> list[Json | str]:
        room = width / self._layout.styles[role].size
        printed: list[Json | str] = []
        for each in inlines:
            data = _INLINES[type(each)](self, each, room)
            if not isinstance(each, el.Text) or each.marks or each.link or data["pieces"][1:]:
                printed.append({"type": type(each).__name__, **data})
            elif printed and isinstance(printed[-1], str) and len(printed[-1]) < _LONG_RUN:
                printed[-1] += data["pieces"][0]
            else:
                printed.append(data["pieces"][0])
        return printed

    def _text(self, text: el.Text, ems: float) -> Json:
        self.characters.update(text.text)
        pieces = _breakable(text.text.replace("\t", "    "), ems)
        marks = self._standards.marks(text.marks | {"underline"} if text.link else text.marks)
        return {"pieces": pieces, "marks": sorted(marks), "link": text.link}

    def _picture(self, picture: el.Picture, room: float) -> Json:
        name = f"image{len(self.files)}.{picture.bitmap.kind}"
        return {
            "file": self.files.setdefault(picture.bitmap, name),
            "width": picture.width,
            "height": picture.height,
            "alt": self._standards.description(picture.alt),
            "link": picture.link,
        }

    def _formula(self, formula: el.Formula, room: float) -> Json:
        self.characters.update(formula.latex)
        return {"term": formula.term, "latex": formula.latex, "display": formula.display}

    def _fields(self, element: Any, room: float) -> Json:
        return asdict(element)

    def _paragraph(self, paragraph: el.Paragraph, width: float) -> Json:
        return {
            "inlines": self._inlines(paragraph.inlines, paragraph.role, width),
            "role": paragraph.role,
            "align": paragraph.align,
            "after": paragraph.after,
            "anchor": paragraph.anchor,
            "before": paragraph.before,
            "rtl": paragraph.rtl,
        }

    def _heading(self, heading: el.Heading, width: float) -> Json:
        entry, role = heading.entry, f"heading{heading.entry.level}"
        inlines = self._inlines(heading.inlines, role, width)
        has_words = any(isinstance(each, el.Text) and each.text.strip() for each in heading.inlines)
        # PDF/UA wants words in every heading.
        stand_in = "" if has_words or not self._standards.accessible else "–"
        return {
            "inlines": [f"{entry.number} " if entry.number else stand_in, *inlines],
            "role": role,
            "level": self._standards.heading_level(entry.level),
            "anchor": entry.anchor,
            "listed": entry.anchor in self._listed,
            "rtl": heading.rtl,
        }

    def _code(self, code: el.Code, width: float) -> Json:
        self.characters.update(code.text)
        letter = self._layout.styles["code"].size * MONOSPACE_EMS
        columns = max(1, int((code.width - 2 * styles.CODE_PADDING) / letter))
        return {"tokens": _wrapped(code, columns)}

    def _figure(self, figure: el.Figure, width: float) -> Json:
        self.characters.update(figure.caption)
        return {"picture": self._picture(figure.picture, width), "caption": figure.caption}

    def _equation(self, equation: el.Equation, width: float) -> Json:
        return {"formula": self._formula(equation.formula, width), "width": equation.width}

    def _list(self, block: el.List, width: float) -> Json:
        inner = width - block.indent
        markers = [each.marker for each in block.items]
        # No paragraph is usual in a list that runs from right to left.
        role = "" if block.items[0].lead.rtl else self._role
        items = [
            self._blocks_in(role, self._align, [each.lead, *each.rest], inner)
            for each in block.items
        ]
        return {
            "items": items,
            "markers": markers,
            "uniform": block.start is None and len(set(markers)) == 1,
            "indent": block.indent,
            "spacing": block.spacing,
            "after": block.after,
            "rtl": block.items[0].lead.rtl,
        }

    def _quote(self, quote: el.Quote, width: float) -> Json:
        inner = width - styles.BAR_WIDTH - styles.BAR_PADDING * (1 + quote.boxed)
        return {"blocks": self._blocks([*quote.paragraphs], inner), "boxed": quote.boxed}

    def _box(self, box: el.Box, width: float) -> Json:
        padding = styles.BAR_PADDING if box.fill else 0
        inner = box.width - styles.BAR_WIDTH - styles.BAR_PADDING - padding
        return {
            "blocks": self._blocks_in("body", self._layout.styles["body"].align, box.blocks, inner),
            "bar": box.bar,
            "fill": box.fill,
            "framed": box.framed,
        }

    def _table(self, table: el.Table, width: float) -> Json:
        cells = []
        for y, row in enumerate(table.grid):
            for x, cell in enumerate(row):
                if (cell.row, cell.column) == (y, x):
                    inner = sum(table.widths[x : x + cell.columns]) - 2 * el.CELL_PADDING_X
                    alone = cell.blocks[0] if len(cell.blocks) == 1 else None
                    align = (alone.align if isinstance(alone, el.Paragraph) else None) or "left"
                    role = "header_cell" if cell.header else "cell"
                    blocks = self._blocks_in(role, align, cell.blocks, inner)
                    cells.append((x, y, cell.columns, cell.rows, cell.header, align, blocks))
        repeated = sum(each[1] < table.header_rows for each in cells)
        return {
            "widths": table.widths,
            "cells": cells,
            "repeated": repeated,
            "repeats": self._standards.may_repeat(table),
            "open_sides": table.open_sides,
        }

    def _contents(self, contents: el.Contents, width: float) -> Json:
        entries = {
            each.anchor: (f"contents{each.rank + 1}", each.label, each.rtl)
            for each in contents.entries
        }
        return {"title": contents.title, "entries": entries}

    def _cover(self, cover: el.Cover, width: float) -> Json:
        return {
            "blocks": self._blocks([*cover.paragraphs], width),
            "last": cover is self._layout.blocks[-1],
        }

    def _addresses(self, block: el.Addresses, width: float) -> Json:
        return {
            "sender": self._blocks([*block.sender], block.width),
            "left": block.left,
            "width": block.width,
            "height": block.height,
            "recipient": self._blocks([*block.recipient], block.window.width),
            "window": block.window._asdict(),
        }

    def _signature(self, signature: el.Signature, width: float) -> Json:
        return self._paragraph(signature.paragraph, width)


def _breakable(text: str, ems: float) -> list[str]:
    """Cut inside each word that is wider than a line, which Typst would let overflow."""
    if len(text) < ems or max(map(len, text.split(" "))) < ems:
        return [text]
    pieces = [""]
    for index, part in enumerate(_WORD.split(text)):
        if index % 2 and text_width(part, 0.98) > ems:
            pieces += _LETTER.findall(part)
        else:
            pieces[-1] += part
    return pieces


def _wrapped(code: el.Code, columns: int) -> list[el.Token]:
    """Its tokens, with a line end after the last space that fits, or else at the last column."""
    full = re.compile(f"(?=.{{{columns + 1}}})(?:.{{0,{columns - 1}}}(?<=[^ ]) |.{{{columns}}})")
    cuts, start = [], 0
    for line in code.text.split("\n"):
        at = 0
        while found := full.match(line, at):
            cuts.append(start + (at := found.end()))
        start += len(line) + 1
    tokens, start = [], 0
    for text, role in code.tokens:
        end = start + len(text)
        inside = cuts[bisect_right(cuts, start) : bisect_right(cuts, end)]
        pieces = (text[a - start : b - start] for a, b in pairwise([start, *inside, end]))
        tokens.append(el.Token("\n".join(pieces), role))
        start = end
    return tokens


_INLINES = handler_table(
    el.INLINE_TYPES,
    {
        el.Text: DataWriter._text,
        el.LineBreak: DataWriter._fields,
        el.Picture: DataWriter._picture,
        el.Formula: DataWriter._formula,
        el.Anchor: DataWriter._fields,
        el.NoteCall: DataWriter._fields,
        el.PageNumber: DataWriter._fields,
    },
)
_BLOCKS: Handlers[type, Json] = handler_table(
    el.BLOCK_TYPES,
    {
        el.Paragraph: DataWriter._paragraph,
        el.Heading: DataWriter._heading,
        el.Code: DataWriter._code,
        el.Figure: DataWriter._figure,
        el.Equation: DataWriter._equation,
        el.List: DataWriter._list,
        el.Quote: DataWriter._quote,
        el.Box: DataWriter._box,
        el.Table: DataWriter._table,
        el.Rule: DataWriter._fields,
        el.PageBreak: DataWriter._fields,
        el.Contents: DataWriter._contents,
        el.Cover: DataWriter._cover,
        el.Addresses: DataWriter._addresses,
        el.Signature: DataWriter._signature,
    },
)
