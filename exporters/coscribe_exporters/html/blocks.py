"""Block elements as HTML. A paragraph's role is its class."""

from coscribe_exporters.handlers import Handlers, handler_table
from coscribe_exporters.html.inlines import Inlines
from coscribe_exporters.layout import elements as el
from coscribe_exporters.markup import attribute, escape

_TITLES = ("title", "cover_title")
_TASKS = ("☐", "☒")
_ALIGNS = {"left": "start", "right": "end"}


class Blocks:
    def __init__(self, layout: el.Layout, inlines: Inlines) -> None:
        self._layout, self._inlines = layout, inlines

    def write(self, blocks: list[el.Block]) -> str:
        return "".join(_HANDLERS[type(each)](self, each) + "\n" for each in blocks)

    def _paragraph(self, block: el.Paragraph, prefix: str = "") -> str:
        tag = "h1" if block.role in _TITLES else "p"
        style = _style(
            text_align=_ALIGNS.get(block.align or "", block.align),
            padding_top=block.before,
            margin_top=None if block.before is None else 0,
            margin_bottom=block.after,
        )
        name = f' id="{attribute(block.anchor)}"' if block.anchor else ""
        role = "" if block.role == "body" else f' class="{block.role}"'
        content = prefix + self._inlines.write(block.inlines) or "<br>"
        return f"<{tag}{name}{role}{_direction(block.rtl)}{style}>{content}</{tag}>"

    def _heading(self, heading: el.Heading) -> str:
        entry = heading.entry
        number = f'<span class="number">{entry.number}</span> ' if entry.number else ""
        return (
            f'<h{entry.level} id="{entry.anchor}"{_direction(heading.rtl)}>{number}'
            f"{self._inlines.write(heading.inlines)}</h{entry.level}>"
        )

    def _code(self, code: el.Code) -> str:
        tokens = (
            f'<span class="{role}">{escape(text)}</span>' if role else escape(text)
            for text, role in code.tokens
        )
        return f"<pre><code>{''.join(tokens)}</code></pre>"

    def _figure(self, figure: el.Figure) -> str:
        caption = f"<figcaption>{escape(figure.caption)}</figcaption>" if figure.caption else ""
        return f"<figure>{self._inlines.write([figure.picture])}{caption}</figure>"

    def _equation(self, equation: el.Equation) -> str:
        return f'<p class="figure">{self._inlines.formula(equation.formula)}</p>'

    def _list(self, block: el.List) -> str:
        items = []
        for item in block.items:
            box = self._inlines.task(item.marker == "☒") if item.marker in _TASKS else ""
            opening = '<li class="task">' if box else "<li>"
            items.append(f"{opening}{self._paragraph(item.lead, box)}{self.write(item.rest)}</li>")
        tag, start = ("ul", "") if block.start is None else ("ol", f' start="{block.start}"')
        role, rtl = block.items[0].lead.role, block.items[0].lead.rtl
        style = _style(padding_inline_start=block.indent, margin_bottom=block.after)
        return f'<{tag}{start} class="{role}"{_direction(rtl)}{style}>{"".join(items)}</{tag}>'

    def _quote(self, quote: el.Quote) -> str:
        boxed = ' class="boxed"' * quote.boxed
        return f"<blockquote{boxed}>{self.write([*quote.paragraphs])}</blockquote>"

    def _box(self, box: el.Box) -> str:
        content = self.write(box.blocks)
        if box.framed or not box.fill:
            boxed = ' class="boxed"' * box.framed
            return f"<blockquote{boxed}>{content}</blockquote>"
        style = _style(border_color=box.bar, background=box.fill)
        return f'<div class="callout" role="note"{style}>{content}</div>'

    def _table(self, table: el.Table) -> str:
        rows = [
            "<tr>"
            + "".join(self._cell(c) for x, c in enumerate(row) if (c.row, c.column) == (y, x))
            + "</tr>"
            for y, row in enumerate(table.grid)
        ]
        total = sum(table.widths)
        columns = "".join(f'<col style="width:{each / total:.2%}">' for each in table.widths)
        head, body = "".join(rows[: table.header_rows]), "".join(rows[table.header_rows :])
        kind = ' class="header_sheet"' * table.open_sides
        return (
            f"<table{kind}{_style(width=round(total, 1))}><colgroup>{columns}</colgroup>"
            f"{f'<thead>{head}</thead>' * bool(head)}<tbody>{body}</tbody></table>"
        )

    def _cell(self, cell: el.Cell) -> str:
        tag = "th" if cell.header else "td"
        spans = {"rowspan": cell.rows, "colspan": cell.columns}
        merged = "".join(f' {name}="{count}"' for name, count in spans.items() if count > 1)
        return f"<{tag}{merged}>{self.write(cell.blocks)}</{tag}>"

    def _contents(self, contents: el.Contents) -> str:
        entries = "".join(
            f'<p class="contents{each.rank + 1}"><a href="#{each.anchor}">'
            f"{escape(each.label)}</a></p>"
            for each in contents.entries
        )
        title = f'<p class="contents_title">{escape(contents.title)}</p>'
        return f'<nav role="doc-toc">{title}{entries}</nav>'

    def _cover(self, cover: el.Cover) -> str:
        return f'<section class="cover_page">{self.write([*cover.paragraphs])}</section>'

    def _addresses(self, block: el.Addresses) -> str:
        sheet, window = self._layout.sheet, block.window
        sender = _style(margin_left=block.left, width=block.width, min_height=block.height)
        recipient = _style(
            left=round(window.left - sheet.left, 1),
            top=round(window.top - sheet.top, 1),
            width=window.width,
        )
        return (
            f"<address{sender}>{self.write([*block.sender])}</address>"
            f'<address class="window"{recipient}>{self.write([*block.recipient])}</address>'
        )


def _direction(rtl: bool) -> str:
    return ' dir="rtl"' * rtl


def _style(**properties: float | str | None) -> str:
    """A number is in points."""
    written = ";".join(
        f"{name.replace('_', '-')}:{value}{'' if isinstance(value, str) else 'pt'}"
        for name, value in properties.items()
        if value is not None
    )
    return f' style="{written}"' if written else ""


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
        el.Rule: lambda *_: "<hr>",
        el.PageBreak: lambda *_: '<div class="page_break"></div>',
        el.Contents: Blocks._contents,
        el.Cover: Blocks._cover,
        el.Addresses: Blocks._addresses,
        el.Signature: lambda self, signature: self._paragraph(signature.paragraph),
    },
)
