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

Json = dict[str, Any]

_WORD = re.compile("([^ \u0590-\U0010ffff]+)")
"""Scripts past Armenian either break anywhere or must not be cut."""
_LETTER = re.compile("(?s:.)[\u0300-\u036f]*")


class DataWriter:
    def __init__(self, layout: el.Layout) -> None:
        self.files: dict[el.Bitmap, str] = {}
        self.characters: set[str] = set()
        """Those that have to be drawn."""
        self._layout = layout
        self._listed = {
            entry.anchor
            for block in layout.blocks
            if isinstance(block, el.Contents)
            for entry in block.entries
        }

    def document(self) -> Json:
        layout, sheet = self._layout, self._layout.sheet
        width = sheet.text_width
        return {
            "title": layout.title or None,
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
            "blocks": self._blocks(layout.blocks, width),
            "footnotes": {
                number: self._blocks([note.lead, *note.rest], width)
                for number, note in layout.footnotes.items()
            },
            "top_level": layout.top_level,
        }

    def _running(self, running: el.Running) -> Json:
        width = self._layout.sheet.text_width
        return {
            "header": [self._inlines(part, "header", width) for part in running.header],
            "footer": [self._inlines(part, "footer", width) for part in running.footer],
            "logo": running.logo and self._paragraph(running.logo, width),
        }

    def _blocks(self, blocks: list[el.Block], width: float) -> list[Json]:
        return [
            {"type": type(each).__name__, **_BLOCKS[type(each)](self, each, width)}
            for each in blocks
        ]

    def _inlines(self, inlines: list[el.Inline], role: str, width: float) -> list[Json | str]:
        room = width / self._layout.styles[role].size
        printed: list[Json | str] = []
        for each in inlines:
            data = _INLINES[type(each)](self, each, room)
            plain = isinstance(each, el.Text) and not (
                each.marks or each.link or data["pieces"][1:]
            )
            printed.append(data["pieces"][0] if plain else {"type": type(each).__name__, **data})
        return printed

    def _text(self, text: el.Text, ems: float) -> Json:
        self.characters.update(text.text)
        pieces = _breakable(text.text.replace("\t", "    "), ems)
        return {"pieces": pieces, "marks": sorted(text.marks), "link": text.link}

    def _picture(self, picture: el.Picture, room: float) -> Json:
        name = f"image{len(self.files)}.{picture.bitmap.kind}"
        return {
            "file": self.files.setdefault(picture.bitmap, name),
            "width": picture.width,
            "height": picture.height,
            "alt": picture.alt or None,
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
        entry = heading.entry
        number = f"{entry.number} " if entry.number else ""
        return {
            "inlines": [number, *self._inlines(heading.inlines, f"heading{entry.level}", width)],
            "text": number + entry.text,
            "level": entry.level,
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
        items = [
            {"marker": each.marker, "blocks": self._blocks([each.lead, *each.rest], inner)}
            for each in block.items
        ]
        role = block.items[0].lead.role
        return {
            "items": items,
            "uniform": block.start is None and len({each.marker for each in block.items}) == 1,
            "role": role if role in ("cell", "header_cell", "footnote") else "list",
            "indent": block.indent,
            "spacing": block.spacing,
            "after": block.after,
            "rtl": block.items[0].lead.rtl,
        }

    def _quote(self, quote: el.Quote, width: float) -> Json:
        inner = width - styles.BAR_WIDTH - styles.BAR_PADDING * (1 + quote.boxed)
        return {"blocks": self._blocks(list(quote.paragraphs), inner), "boxed": quote.boxed}

    def _box(self, box: el.Box, width: float) -> Json:
        padding = styles.BAR_PADDING if box.fill else 0
        inner = box.width - styles.BAR_WIDTH - styles.BAR_PADDING - padding
        return {
            "blocks": self._blocks(box.blocks, inner),
            "bar": box.bar,
            "fill": box.fill,
            "framed": box.framed,
        }

    def _table(self, table: el.Table, width: float) -> Json:
        cells: list[Json] = []
        for y, row in enumerate(table.grid):
            for x, cell in enumerate(row):
                if (cell.row, cell.column) == (y, x):
                    inner = sum(table.widths[x : x + cell.columns]) - 2 * el.CELL_PADDING_X
                    place = {"row": y, "column": x, "rows": cell.rows, "columns": cell.columns}
                    blocks = self._blocks(cell.blocks, inner)
                    cells.append(place | {"header": cell.header, "blocks": blocks})
        repeated = sum(each["row"] < table.header_rows for each in cells)
        return {
            "widths": table.widths,
            "cells": cells,
            "repeated": repeated,
            "open_sides": table.open_sides,
        }

    def _contents(self, contents: el.Contents, width: float) -> Json:
        return {"title": contents.title}

    def _cover(self, cover: el.Cover, width: float) -> Json:
        return {"blocks": self._blocks([*cover.paragraphs], width)}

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
