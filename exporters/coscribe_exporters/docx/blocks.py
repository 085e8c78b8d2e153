"""Block elements as paragraphs and tables."""

from coscribe_exporters.docx.numbering import Numbering
from coscribe_exporters.docx.runs import (
    FIELD_END,
    NOTE_NUMBER,
    TAB,
    Runs,
    field,
    field_start,
    text_run,
)
from coscribe_exporters.docx.styles import JUSTIFICATIONS, SIDES, STYLE_IDS, cell_margins, insets
from coscribe_exporters.docx.units import border, shading, twips
from coscribe_exporters.handlers import Handlers, handler_table
from coscribe_exporters.layout import elements as el
from coscribe_exporters.layout.indent import Indent, placed
from coscribe_exporters.layout.pagination import heading_pages
from coscribe_exporters.layout.styles import BAR_PADDING, BAR_WIDTH, BOX_PADDING_Y, FRAME_WIDTH

_TABLE_END = '<w:p><w:pPr><w:pStyle w:val="TableEnd"/>{}</w:pPr></w:p>'
"""Word joins two tables that touch, and wants a paragraph at the end of every cell."""
_KEEP = "<w:keepNext/>"


class Blocks:
    def __init__(self, layout: el.Layout, runs: Runs, numbering: Numbering) -> None:
        self._layout, self._runs, self._numbering = layout, runs, numbering
        self._after_table = False

    def story(self, blocks: list[el.Block], level: int = 0, keep: bool = False) -> str:
        """The blocks of the body or of a cell, which start and end with no table pending."""
        xml = self._write(blocks, Indent(0, level, keep))
        ending = _TABLE_END.format("") if self._after_table else ""
        self._after_table = False
        return xml + ending

    def footnote(self, note: el.Footnote) -> str:
        return self._paragraph(note.lead, Indent(), NOTE_NUMBER) + self.story(note.rest)

    def _write(self, blocks: list[el.Block], indent: Indent) -> str:
        return "".join(
            _HANDLERS[type(each)](self, each, place) for each, place in placed(blocks, indent)
        )

    def _p(
        self,
        role: str,
        runs: str,
        indent: Indent,
        *,
        leading: str = "",
        hanging: float = 0,
        after: float | None = None,
        align: str | None = None,
        before: float | None = None,
        rtl: bool = False,
    ) -> str:
        """`leading` holds the properties that the schema puts before spacing."""
        properties = f'<w:pStyle w:val="{STYLE_IDS[role]}"/>{_KEEP * indent.keep}{leading}'
        properties += "<w:bidi/>" * rtl
        spacing = "" if after is None else f' w:after="{twips(after)}"'
        # A table has no margin of its own.
        if self._after_table and self._layout.styles[role].before < self._layout.table_gap:
            before = self._layout.table_gap
        if before is not None:
            spacing += f' w:before="{twips(before)}"'
        self._after_table = False
        if spacing:
            properties += f"<w:spacing{spacing}/>"
        if indent.left:
            left = twips(indent.left + insets(role, self._layout)[0])
            properties += f'<w:ind w:left="{left}" w:hanging="{twips(hanging)}"/>'
        if align:
            properties += f'<w:jc w:val="{JUSTIFICATIONS[align]}"/>'
        return f"<w:p><w:pPr>{properties}</w:pPr>{runs}</w:p>"

    def _paragraph(
        self,
        block: el.Paragraph,
        indent: Indent,
        prefix: str = "",
        leading: str = "",
        hanging: float = 0,
    ) -> str:
        runs = prefix + self._runs.write(block.inlines, block.role, block.rtl)
        if block.anchor:
            runs = self._runs.bookmarked(block.anchor, runs)
        return self._p(
            block.role,
            runs,
            indent,
            leading=leading,
            hanging=hanging,
            after=block.after,
            align=block.align,
            before=block.before,
            rtl=block.rtl,
        )

    def _heading(self, heading: el.Heading, indent: Indent) -> str:
        entry, role = heading.entry, f"heading{heading.entry.level}"
        runs = self._runs.bookmarked(
            entry.anchor, self._runs.write(heading.inlines, role, heading.rtl)
        )
        uncounted = entry.rank < 0 and self._layout.template.headings.numbered
        leading = '<w:numPr><w:numId w:val="0"/></w:numPr>' if uncounted else ""
        return self._p(role, runs, indent, leading=leading, rtl=heading.rtl)

    def _code(self, code: el.Code, indent: Indent) -> str:
        runs = (
            text_run(text, f'<w:rPr><w:rStyle w:val="Code{role.title()}"/></w:rPr>' if role else "")
            for text, role in code.tokens
        )
        return self._p("code", "".join(runs), indent)

    def _figure(self, figure: el.Figure, indent: Indent) -> str:
        picture = self._runs.write([figure.picture], "figure")
        if not figure.caption:
            return self._p("figure", picture, indent)
        above = self._p("figure", picture, indent._replace(keep=True), after=4)
        return above + self._p("caption", text_run(figure.caption), indent)

    def _equation(self, equation: el.Equation, indent: Indent) -> str:
        return self._p("figure", self._runs.write([equation.formula], "figure"), indent)

    def _list(self, block: el.List, indent: Indent) -> str:
        inner = Indent(indent.left + block.indent, indent.level + 1, indent.keep)
        instances: dict[str, int] = {}
        written = []
        for item in block.items:
            marker = item.marker if block.start is None else ""
            if marker not in instances:
                instances[marker] = self._numbering.new_list(indent.level, block.start, marker)
            numbered = (
                f'<w:numPr><w:ilvl w:val="{indent.level}"/>'
                f'<w:numId w:val="{instances[marker]}"/></w:numPr>'
            )
            place = inner.unless(item is not block.items[-1])
            lead = place.unless(bool(item.rest))
            written.append(self._paragraph(item.lead, lead, leading=numbered, hanging=block.indent))
            written.append(self._write(item.rest, place))
        return "".join(written)

    def _quote(self, quote: el.Quote, indent: Indent) -> str:
        return self._write(list(quote.paragraphs), indent)

    def _box(self, box: el.Box, indent: Indent) -> str:
        opening = self._open_table()
        top, right = (BOX_PADDING_Y, BAR_PADDING) if box.fill else (0, 0)
        sides, thickness = (SIDES, FRAME_WIDTH) if box.framed else (("left",), BAR_WIDTH)
        lines = "".join(border(side, thickness, box.bar) for side in sides)
        frame = f"<w:tcBorders>{lines}</w:tcBorders>"
        width = box.width - BAR_WIDTH / 2
        cell = self._cell(
            width, frame + (shading(box.fill) if box.fill else ""), box.blocks, indent
        )
        margins = cell_margins(top, BAR_WIDTH / 2 + BAR_PADDING, right)
        table = self._tbl([width], f"<w:tr>{cell}</w:tr>", indent.left + BAR_WIDTH / 2, "", margins)
        return opening + table

    def _table(self, table: el.Table, indent: Indent) -> str:
        opening, rows = self._open_table(), []
        for y, row in enumerate(table.grid):
            cells = ["<w:trPr><w:tblHeader/></w:trPr>"] if y < table.header_rows else []
            for x, cell in enumerate(row):
                if cell.column != x:
                    continue
                properties = f'<w:gridSpan w:val="{cell.columns}"/>' if cell.columns > 1 else ""
                if cell.rows > 1:
                    properties += (
                        f'<w:vMerge w:val="{"restart" if cell.row == y else "continue"}"/>'
                    )
                if cell.header:
                    properties += shading(self._layout.template.colors.shading)
                width = sum(table.widths[x : x + cell.columns])
                place = indent.unless(row is not table.grid[-1])
                cells.append(self._cell(width, properties, cell.blocks * (cell.row == y), place))
            rows.append(f"<w:tr>{''.join(cells)}</w:tr>")
        style = f'<w:tblStyle w:val="{"HeaderSheet" if table.open_sides else "TableGrid"}"/>'
        look = f'<w:tblLook w:firstRow="{min(table.header_rows, 1)}"/>'
        return opening + self._tbl(table.widths, "".join(rows), indent.left, style, look)

    def _open_table(self) -> str:
        touching, self._after_table = self._after_table, False
        gap = f'<w:spacing w:after="{twips(self._layout.table_gap)}"/>'
        return _TABLE_END.format(gap) if touching else ""

    def _cell(self, width: float, properties: str, blocks: list[el.Block], indent: Indent) -> str:
        content = self.story(blocks or [el.Paragraph([], "cell")], indent.level, indent.keep)
        size = f'<w:tcW w:w="{twips(width)}" w:type="dxa"/>'
        return f"<w:tc><w:tcPr>{size}{properties}</w:tcPr>{content}</w:tc>"

    def _tbl(self, widths: list[float], rows: str, left: float, style: str, trailing: str) -> str:
        self._after_table = True
        grid = "".join(f'<w:gridCol w:w="{twips(each)}"/>' for each in widths)
        return (
            f'<w:tbl><w:tblPr>{style}<w:tblW w:w="{sum(map(twips, widths))}" w:type="dxa"/>'
            f'<w:tblInd w:w="{twips(left)}" w:type="dxa"/><w:tblLayout w:type="fixed"/>{trailing}'
            f"</w:tblPr><w:tblGrid>{grid}</w:tblGrid>{rows}</w:tbl>"
        )

    def _rule(self, rule: el.Rule, indent: Indent) -> str:
        self._after_table = False
        left = f'<w:ind w:left="{twips(indent.left)}"/>' if indent.left else ""
        keep = _KEEP * indent.keep
        return f'<w:p><w:pPr><w:pStyle w:val="HorizontalLine"/>{keep}{left}</w:pPr></w:p>'

    def _page_break(self, block: el.Block, indent: Indent) -> str:
        self._after_table = False
        return (
            '<w:p><w:pPr><w:pStyle w:val="TableEnd"/></w:pPr><w:r><w:br w:type="page"/></w:r></w:p>'
        )

    def _cover(self, cover: el.Cover, indent: Indent) -> str:
        written = self._write(list(cover.paragraphs), indent)
        return written + self._page_break(cover, indent) * (cover is not self._layout.blocks[-1])

    def _addresses(self, block: el.Addresses, indent: Indent) -> str:
        cell = self._cell(block.width, "", list(block.sender), Indent())
        row = f'<w:tr><w:trPr><w:trHeight w:val="{twips(block.height)}"/></w:trPr>{cell}</w:tr>'
        sender = self._tbl([block.width], row, block.left, "", cell_margins(0, 0, 0))
        left, top, width, _ = map(twips, block.window)
        frame = (
            f'<w:framePr w:w="{width}" w:wrap="around" w:hAnchor="page" w:vAnchor="page" '
            f'w:x="{left}" w:y="{top}"/>'
        )
        self._after_table = False
        recipient = (self._paragraph(each, Indent(), leading=frame) for each in block.recipient)
        # A frame goes on the page of the paragraph after it, so it comes before a long sender.
        written = "".join(recipient) + _TABLE_END.format("") * bool(block.recipient) + sender
        self._after_table = True
        return written

    def _signature(self, signature: el.Signature, indent: Indent) -> str:
        return self._paragraph(signature.paragraph, indent, leading="<w:keepLines/>")

    def _contents(self, contents: el.Contents, indent: Indent) -> str:
        first = self._layout.top_level
        last = min(6, first + self._layout.template.contents.depth - 1)
        written = [self._p("contents_title", text_run(contents.title), indent)]
        pages = heading_pages(self._layout)
        for entry in contents.entries:
            role = f"contents{entry.rank + 1}"
            page = field(rf"PAGEREF {entry.anchor} \h", str(pages[entry.anchor]))
            label = self._runs.write([el.Text(entry.label)], role, entry.rtl)
            runs = self._runs.linked(f"#{entry.anchor}", label + TAB + page)
            if entry is contents.entries[0]:
                runs = field_start(rf'TOC \o "{first}-{last}" \h \z') + runs
            final = entry is contents.entries[-1]
            after = self._layout.styles["body"].after if final else None
            runs += FIELD_END * final
            written.append(
                self._p(role, runs, indent.unless(not final), after=after, rtl=entry.rtl)
            )
        return (
            '<w:sdt><w:sdtPr><w:docPartObj><w:docPartGallery w:val="Table of Contents"/>'
            f"<w:docPartUnique/></w:docPartObj></w:sdtPr><w:sdtContent>{''.join(written)}"
            "</w:sdtContent></w:sdt>"
        )


_HANDLERS: Handlers[type, str] = handler_table(
    el.BLOCK_TYPES,
    {
        el.Paragraph: Blocks._paragraph,
        el.Heading: Blocks._heading,
        el.Code: Blocks._code,
        el.Figure: Blocks._figure,
        el.Equation: Blocks._equation,
        el.List: Blocks._list,
        el.Quote: Blocks._quote,
        el.Box: Blocks._box,
        el.Table: Blocks._table,
        el.Rule: Blocks._rule,
        el.PageBreak: Blocks._page_break,
        el.Contents: Blocks._contents,
        el.Cover: Blocks._cover,
        el.Addresses: Blocks._addresses,
        el.Signature: Blocks._signature,
    },
)
