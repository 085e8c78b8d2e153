"""Block elements as paragraphs, lists and tables."""

from dataclasses import replace
from itertools import count, groupby
from typing import NamedTuple

from coscribe_exporters.handlers import Handlers, handler_table
from coscribe_exporters.layout import elements as el
from coscribe_exporters.layout.indent import Indent, placed
from coscribe_exporters.layout.pagination import heading_pages
from coscribe_exporters.layout.styles import BAR_PADDING, BAR_WIDTH, BOX_PADDING_Y, FRAME_WIDTH
from coscribe_exporters.markup import attribute, escape
from coscribe_exporters.odt.spans import Spans, bookmark, code_spans, linked, spaced
from coscribe_exporters.odt.styles import (
    ALIGNMENTS,
    LABEL_ALIGNMENT,
    STYLE_NAMES,
    AutomaticStyles,
    pt,
)


class Piece(NamedTuple):
    xml: str
    fits_in_list: bool = True
    """A list cannot hold a table, nor a heading of the outline: it closes around them."""


class Blocks:
    def __init__(self, layout: el.Layout) -> None:
        self.styles = AutomaticStyles("A")
        self.spans = Spans(layout, self.styles, self._note_body)
        self._layout = layout
        self._tables = count(1)
        self._list_styles: dict[tuple[str, float, float, int], str] = {}

    def story(self, blocks: list[el.Block]) -> str:
        return "".join(piece.xml for piece in self._write(blocks, Indent()))

    def _note_body(self, note: el.Footnote) -> str:
        after_number = replace(note.lead, inlines=[el.Text(" "), *note.lead.inlines])
        return self.story([after_number, *note.rest])

    def _write(self, blocks: list[el.Block], indent: Indent) -> list[Piece]:
        return [
            piece
            for each, place in placed(blocks, indent)
            for piece in _HANDLERS[type(each)](self, each, place)
        ]

    def _style(self, role: str, indent: Indent, properties: str = "") -> str:
        if indent.left:
            properties += f' fo:margin-left="{pt(indent.left)}" fo:text-indent="0pt"'
        if indent.keep:
            properties += ' fo:keep-with-next="always"'
        if not properties:
            return STYLE_NAMES[role]
        changes = f"<style:paragraph-properties{properties}/>"
        return self.styles.name("paragraph", changes, STYLE_NAMES[role])

    def _spacing(self, role: str, before: float | None, after: float | None) -> str:
        """LibreOffice forgets the style's value for one side if only the other is given."""
        style = self._layout.styles[role]
        top, bottom = (
            style.before if before is None else before,
            style.after if after is None else after,
        )
        return f' fo:margin-top="{pt(top)}" fo:margin-bottom="{pt(bottom)}"'

    def _p(self, role: str, content: str, indent: Indent, properties: str = "") -> Piece:
        style = self._style(role, indent, properties)
        return Piece(f'<text:p text:style-name="{style}">{content}</text:p>')

    def _paragraph(self, block: el.Paragraph, indent: Indent, properties: str = "") -> list[Piece]:
        if block.before is not None or block.after is not None:
            properties += self._spacing(block.role, block.before, block.after)
        if block.rtl:
            properties += _right_to_left(block.align or self._layout.styles[block.role].align)
        elif block.align:
            properties += f' fo:text-align="{ALIGNMENTS[block.align]}"'
        content = bookmark(block.anchor) + self.spans.write(block.inlines, block.role)
        return [self._p(block.role, content, indent, properties)]

    def _heading(self, heading: el.Heading, indent: Indent) -> list[Piece]:
        entry, role = heading.entry, f"heading{heading.entry.level}"
        uncounted = ' text:is-list-header="true"' if entry.rank < 0 else ""
        style = self._style(role, indent, _right_to_left("left") * heading.rtl)
        xml = (
            f'<text:h text:style-name="{style}" '
            f'text:outline-level="{entry.level}"{uncounted}>{bookmark(entry.anchor)}'
            f"{self.spans.write(heading.inlines, role)}</text:h>"
        )
        return [Piece(xml, fits_in_list=False)]

    def _code(self, code: el.Code, indent: Indent) -> list[Piece]:
        return [self._p("code", code_spans(code.tokens), indent)]

    def _figure(self, figure: el.Figure, indent: Indent) -> list[Piece]:
        picture = self.spans.write([figure.picture], "figure")
        if not figure.caption:
            return [self._p("figure", picture, indent)]
        return [
            self._p(
                "figure", picture, indent._replace(keep=True), self._spacing("figure", None, 4)
            ),
            self._p("caption", spaced(figure.caption), indent),
        ]

    def _equation(self, equation: el.Equation, indent: Indent) -> list[Piece]:
        return [self._p("figure", self.spans.write([equation.formula], "figure"), indent)]

    def _list(self, block: el.List, indent: Indent) -> list[Piece]:
        inner = Indent(indent.left + block.indent, indent.level + 1, indent.keep)
        pieces: list[Piece] = []
        entries: list[str] = []
        style = ""

        def close() -> None:
            if entries:
                pieces.append(
                    Piece(f'<text:list text:style-name="{style}">{"".join(entries)}</text:list>')
                )
                entries.clear()

        for index, item in enumerate(block.items):
            wanted = self._list_style(block, item.marker, inner)
            if wanted != style:
                close()
                style = wanted
            place = inner.unless(item is not block.items[-1])
            content = self._paragraph(item.lead, Indent(keep=place.keep and not item.rest))
            content += self._write(item.rest, place)
            tag, start = "text:list-item", ""
            if block.start is not None and (
                not entries or entries[-1].startswith("<text:list-header")
            ):
                start = f' text:start-value="{block.start + index}"'
            for fits, group in groupby(content, lambda piece: piece.fits_in_list):
                if fits:
                    entries.append(f"<{tag}{start}>{''.join(each.xml for each in group)}</{tag}>")
                    tag, start = "text:list-header", ""
                else:
                    close()
                    pieces.extend(group)
        close()
        return pieces

    def _list_style(self, block: el.List, marker: str, inner: Indent) -> str:
        key = (marker if block.start is None else "", block.indent, inner.left, inner.level)
        if key in self._list_styles:
            return self._list_styles[key]
        kind, label = "bullet", f'text:bullet-char="{marker}"'
        if block.start is not None:
            kind, label = "number", 'style:num-format="1" style:num-suffix="."'
        # The levels below let someone indent an item further in the word processor.
        levels = []
        for level in range(1, 11):
            left = pt(max(block.indent, inner.left + (level - inner.level) * block.indent))
            levels.append(
                f'<text:list-level-style-{kind} text:level="{level}" {label}>'
                f"<style:list-level-properties {LABEL_ALIGNMENT}>"
                '<style:list-level-label-alignment text:label-followed-by="listtab" '
                f'text:list-tab-stop-position="{left}" fo:text-indent="{pt(-block.indent)}" '
                f'fo:margin-left="{left}"/></style:list-level-properties>'
                f"</text:list-level-style-{kind}>"
            )
        return self._list_styles.setdefault(key, self.styles.name("list", "".join(levels)))

    def _quote(self, quote: el.Quote, indent: Indent) -> list[Piece]:
        return self._write(list(quote.paragraphs), indent)

    def _box(self, box: el.Box, indent: Indent) -> list[Piece]:
        top, right = (BOX_PADDING_Y, BAR_PADDING) if box.fill else (0, 0)
        frame = f'fo:border-left="{BAR_WIDTH}pt solid {box.bar}"'
        if box.framed:
            frame = f'fo:border="{FRAME_WIDTH}pt solid {box.bar}"'
        style = self._cell_style(frame, box.fill, top, BAR_PADDING, right)
        row = f"<table:table-row>{self._cell(style, '', box.blocks)}</table:table-row>"
        return [self._grid([box.width], row, indent)]

    def _table(self, table: el.Table, indent: Indent) -> list[Piece]:
        colors = self._layout.template.colors
        sides = ("-top", "-bottom") if table.open_sides else ("",)
        frame = " ".join(f'fo:border{x}="{el.RULE_WIDTH}pt solid {colors.rules}"' for x in sides)
        padding = (el.CELL_PADDING_Y, el.CELL_PADDING_X, el.CELL_PADDING_X)
        styles = [self._cell_style(frame, fill, *padding) for fill in (None, colors.shading)]
        rows = []
        for y, row in enumerate(table.grid):
            cells = []
            for x, cell in enumerate(row):
                if (cell.row, cell.column) != (y, x):
                    cells.append("<table:covered-table-cell/>")
                    continue
                spans = f' table:number-columns-spanned="{cell.columns}"' * (cell.columns > 1)
                spans += f' table:number-rows-spanned="{cell.rows}"' * (cell.rows > 1)
                cells.append(self._cell(styles[cell.header], spans, cell.blocks))
            rows.append(f"<table:table-row>{''.join(cells)}</table:table-row>")
        if repeated := "".join(rows[: table.header_rows]):
            rows[: table.header_rows] = [
                f"<table:table-header-rows>{repeated}</table:table-header-rows>"
            ]
        return [self._grid(table.widths, "".join(rows), indent)]

    def _cell_style(
        self, frame: str, fill: str | None, top: float, left: float, right: float
    ) -> str:
        """There is no padding at the bottom, where the last paragraph brings its own space."""
        return self.styles.name(
            "table-cell",
            f'<style:table-cell-properties {frame} fo:background-color="{fill or "transparent"}" '
            f'fo:padding-top="{pt(top)}" fo:padding-left="{pt(left)}" '
            f'fo:padding-right="{pt(right)}" fo:padding-bottom="0pt"/>',
        )

    def _cell(self, style: str, spans: str, blocks: list[el.Block]) -> str:
        content = self.story(blocks or [el.Paragraph([], "cell")])
        return f'<table:table-cell table:style-name="{style}"{spans}>{content}</table:table-cell>'

    def _grid(self, widths: list[float], rows: str, indent: Indent) -> Piece:
        keep = ' fo:keep-with-next="always"' * indent.keep
        style = self.styles.name(
            "table",
            f'<style:table-properties style:width="{pt(sum(widths))}" table:align="left" '
            f'fo:margin-left="{pt(indent.left)}" fo:margin-bottom="{pt(self._layout.table_gap)}" '
            f'table:border-model="collapsing"{keep}/>',
        )
        sized = (
            f'<style:table-column-properties style:column-width="{pt(each)}"/>' for each in widths
        )
        columns = "".join(
            f'<table:table-column table:style-name="{self.styles.name("table-column", each)}"/>'
            for each in sized
        )
        name = f'table:name="Table{next(self._tables)}" table:style-name="{style}"'
        return Piece(f"<table:table {name}>{columns}{rows}</table:table>", fits_in_list=False)

    def _rule(self, rule: el.Rule, indent: Indent) -> list[Piece]:
        return [self._p("rule", "", indent)]

    def _page_break(self, block: el.Block, indent: Indent) -> list[Piece]:
        unseen = ' fo:break-after="page" fo:line-height="1pt" fo:margin-bottom="0pt"'
        return [self._p("body", "", indent, unseen)]

    def _cover(self, cover: el.Cover, indent: Indent) -> list[Piece]:
        pieces = self._write(list(cover.paragraphs), indent)
        return pieces + self._page_break(cover, indent) * (cover is not self._layout.blocks[-1])

    def _addresses(self, block: el.Addresses, indent: Indent) -> list[Piece]:
        height = f'<style:table-row-properties style:min-row-height="{pt(block.height)}"/>'
        cell = self._cell(self._cell_style('fo:border="none"', None, 0, 0, 0), "", [*block.sender])
        style = self.styles.name("table-row", height)
        row = f'<table:table-row table:style-name="{style}">{cell}</table:table-row>'
        sender = self._grid([block.width], row, Indent(block.left))
        if not block.recipient:
            return [sender]
        left, top, width, tall = map(pt, block.window)
        frame = (
            f'<draw:frame draw:style-name="{self.styles.name("graphic", "", "Frame")}" '
            f'draw:name="Recipient" text:anchor-type="paragraph" svg:x="{left}" svg:y="{top}" '
            f'svg:width="{width}"><draw:text-box fo:min-height="{tall}">'
            f"{self.story([*block.recipient])}</draw:text-box></draw:frame>"
        )
        return [self._p("sender", frame, Indent(), ' fo:line-height="1pt"'), sender]

    def _signature(self, signature: el.Signature, indent: Indent) -> list[Piece]:
        return self._paragraph(signature.paragraph, indent, ' fo:keep-together="always"')

    def _contents(self, contents: el.Contents, indent: Indent) -> list[Piece]:
        first = self._layout.top_level
        last = min(6, first + self._layout.template.contents.depth - 1)
        templates = "".join(
            f'<text:table-of-content-entry-template text:outline-level="{level}" '
            f'text:style-name="{STYLE_NAMES[f"contents{max(1, level - first + 1)}"]}">'
            "<text:index-entry-link-start/><text:index-entry-chapter/><text:index-entry-text/>"
            '<text:index-entry-tab-stop style:type="right" style:leader-char="."/>'
            "<text:index-entry-page-number/><text:index-entry-link-end/>"
            "</text:table-of-content-entry-template>"
            for level in range(1, last + 1)
        )
        lines = []
        pages = heading_pages(self._layout)
        for entry in contents.entries:
            page = (
                f'<text:bookmark-ref text:reference-format="page" text:ref-name="{entry.anchor}">'
                f"{pages[entry.anchor]}</text:bookmark-ref>"
            )
            label = escape(entry.label)
            link = linked(f"#{entry.anchor}", f"{label}<text:tab/>{page}", "Index_20_Link")
            role, final = f"contents{entry.rank + 1}", entry is contents.entries[-1]
            properties = self._spacing(role, None, self._layout.styles["body"].after) * final
            properties += _right_to_left("left") * entry.rtl
            lines.append(self._p(role, link, indent.unless(not final), properties).xml)
        title, name = escape(contents.title), attribute(contents.title)
        xml = (
            f'<text:table-of-content text:name="{name}"><text:table-of-content-source '
            f'text:outline-level="{last}"><text:index-title-template text:style-name='
            f'"{STYLE_NAMES["contents_title"]}">{title}</text:index-title-template>{templates}'
            f"</text:table-of-content-source><text:index-body>"
            f'<text:index-title text:name="{name} 1">'
            f"{self._p('contents_title', title, indent).xml}</text:index-title>{''.join(lines)}"
            "</text:index-body></text:table-of-content>"
        )
        return [Piece(xml, fits_in_list=False)]


def _right_to_left(align: str) -> str:
    """LibreOffice takes "end" for the right, whichever way a paragraph reads."""
    side = "end" if align == "left" else ALIGNMENTS[align]
    return f' style:writing-mode="rl-tb" fo:text-align="{side}"'


_HANDLERS: Handlers[type, list[Piece]] = handler_table(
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
