"""The block nodes of a document, as elements."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from coscribe_document.schema import SCHEMA
from coscribe_document.tree import Node, mark, node, text
from coscribe_exporters.handlers import handler_table
from coscribe_exporters.layout import elements as el
from coscribe_exporters.layout.direction import reads_right_to_left
from coscribe_exporters.layout.elements import Block, Paragraph, Text
from coscribe_exporters.layout.footnotes import Footnotes
from coscribe_exporters.layout.highlighting import Highlighter
from coscribe_exporters.layout.inlines import InlineLayout
from coscribe_exporters.layout.measure import text_width
from coscribe_exporters.layout.outline import Outline
from coscribe_exporters.layout.pictures import Pictures
from coscribe_exporters.layout.raw_html import HtmlReader
from coscribe_exporters.layout.styles import BAR_PADDING, BAR_WIDTH, CALLOUT_KINDS, styles_of, tint
from coscribe_exporters.layout.tables import lay_out_table
from coscribe_exporters.notices import Notices, excerpt
from coscribe_exporters.template import Template

MAX_NESTING = 9
"""Word has nine levels of list, and Typst half as many of quotations, callouts and tables."""
_BOX_LEVELS = 2
_MAX_LIST_NUMBER = 32_767
"""Word processors count no further."""
_MIN_WIDTH = 30.0
_BULLETS = "•◦▪"
_BOXES = {False: "☐", True: "☒"}
_DIAGRAM_SCALE = 0.85
"""Brings Mermaid's labels to the size of the text around them."""


@dataclass(frozen=True, slots=True)
class Place:
    """Where a block stands."""

    width: float
    role: str = "body"
    align: str | None = None
    depth: int = 0
    list_depth: int = 0
    in_note: bool = False

    def inside(self, inset: float, levels: int = _BOX_LEVELS) -> "Place":
        return replace(self, width=self.width - inset, depth=self.depth + levels)


class BlockLayout:
    def __init__(
        self,
        tree: Node,
        template: Template,
        sheet: el.Sheet,
        outline: Outline,
        images: Mapping[str, bytes],
        labels: Mapping[str, str],
        notices: Notices,
    ) -> None:
        self.styles = styles_of(template)
        self.footnotes = Footnotes(tree, self._footnote)
        self._template, self._outline = template, outline
        self._labels, self._notices = labels, notices
        self._page = Place(sheet.text_width)
        self._note = replace(self._page, role="footnote", in_note=True)
        self._pictures = Pictures(images, sheet.text_height * 0.8, notices)
        self._inlines = InlineLayout(outline, self.footnotes, self._pictures, labels, notices)
        self._highlighter = Highlighter(notices)
        self._lifted: list[Block] = []
        self._has_contents = False

    def body(self, nodes: Iterable[Node]) -> list[Block]:
        blocks: list[Block] = []
        for each in nodes:
            blocks += self._blocks([each], self._page)
            blocks += self._lifted
            self._lifted.clear()
        for each in self.footnotes.never_called():
            label = each.attrs["label"]
            self._notices.add(
                "unused_footnote",
                'Nothing refers to the footnote "{label}", so it is printed last.',
                label=excerpt(label),
            )
            note = self._footnote(each)
            note.lead.inlines.insert(
                0, Text(f"[{' '.join(self._notices.printable(label).split())}] ")
            )
            blocks += [note.lead, *note.rest]
        self._inlines.anchors += self._outline.anchors_left()
        if left := self._inlines.anchored([]):
            blocks.append(Paragraph([*left, Text(" ")], "body"))
        return blocks + self._lifted

    def contents(self) -> list[Block]:
        """The table of contents, the first time that it is asked for."""
        if self._has_contents:
            return []
        self._has_contents = True
        depth = self._template.contents.depth
        entries = [each for each in self._outline.entries if 0 <= each.rank < depth]
        return [el.Contents(self._labels["contents"], entries)] if entries else []

    def _blocks(self, nodes: Iterable[Node], place: Place) -> list[Block]:
        return [block for each in nodes for block in _HANDLERS[each.type](self, each, place)]

    def _led(self, nodes: tuple[Node, ...], place: Place) -> tuple[Paragraph, list[Block]]:
        """Blocks that start with a paragraph, to carry a bullet or a number."""
        blocks = self._blocks(nodes, place)
        first = blocks[0] if blocks else None
        if isinstance(first, el.Figure) and not first.caption:
            first = Paragraph([first.picture], place.role)
        if isinstance(first, Paragraph):
            return first, blocks[1:]
        return Paragraph([], place.role), blocks

    def _footnote(self, definition: Node) -> el.Footnote:
        return el.Footnote(*self._led(definition.content, self._note))

    def _has_room(self, place: Place, inset: float) -> bool:
        if place.depth < MAX_NESTING and place.width - inset >= _MIN_WIDTH:
            return True
        self._notices.add("deep_nesting", "Blocks nested too deeply are printed less indented.")
        return False

    def _paragraph(self, block: Node, place: Place) -> list[Block]:
        inlines = self._inlines.lay_out(block.content, place.width)
        seen = [each for each in inlines if not isinstance(each, Text) or each.text.strip()]
        if not seen and any(each.type == "htmlInline" for each in block.content):
            return []
        if len(seen) == 1:
            title = next(
                (each.attrs["title"] for each in block.content if each.type == "image"), ""
            )
            caption = " ".join(self._notices.printable(title or "").split())
            if isinstance(seen[0], el.Picture) and (caption or not place.align):
                return [el.Figure(seen[0], caption)]
            if caption:
                return [Paragraph(inlines, "figure"), Paragraph([Text(caption)], "caption")]
        if seen:
            inlines = self._inlines.anchored(inlines)
        return [Paragraph(inlines, place.role, place.align, rtl=reads_right_to_left(inlines))]

    def _prose(self, block: Node, place: Place) -> list[Block]:
        """A paragraph, parted around each formula that is set on a line of its own."""
        parts: list[list[Node]] = [[]]
        for each in block.content:
            if each.type == "inlineMath" and each.attrs["display"]:
                parts += [[node("blockMath", latex=each.attrs["latex"])], []]
            else:
                parts[-1].append(each)
        if len(parts) == 1:
            return self._paragraph(block, place)
        blocks: list[Block] = []
        for index, part in enumerate(parts):
            if index % 2:
                blocks += self._blocks(part, place)
            elif any(each.type not in ("text", "softBreak") or each.text.strip() for each in part):
                blocks += self._paragraph(block.with_content(_trimmed(part)), place)
        return blocks

    def _heading(self, block: Node, place: Place) -> list[Block]:
        if place.in_note:
            return self._paragraph(node("paragraph", map(_bold, block.content)), place)
        entry = self._outline.next_entry()
        inlines = self._inlines.anchored(self._inlines.lay_out(block.content, place.width))
        return [el.Heading(inlines, entry, reads_right_to_left(inlines))]

    def _quote(self, block: Node, place: Place) -> list[Block]:
        boxed, colors = self._template.quotes.boxed, self._template.colors
        inset = BAR_WIDTH + BAR_PADDING * (1 + boxed)
        if place.in_note or not self._has_room(place, inset):
            return self._blocks(block.content, place)
        inner = replace(place.inside(inset), role="body")
        blocks = self._blocks(block.content, inner) or [Paragraph([], "body")]
        plain = [each for each in blocks if isinstance(each, Paragraph) and each.role == "body"]
        if len(plain) == len(blocks):
            return [el.Quote([replace(each, role="quote") for each in plain], boxed)]
        return [el.Box(blocks, place.width, colors.rules, colors.shading if boxed else None, boxed)]

    def _callout(self, block: Node, place: Place) -> list[Block]:
        written = block.attrs["kind"]
        known = written.lower() in CALLOUT_KINDS
        kind = written.lower() if known else "note"
        label = text(self._labels[kind] if known else written)
        title = Paragraph(self._inlines.lay_out([label], place.width), kind)
        inset = BAR_WIDTH + 2 * BAR_PADDING
        if place.in_note or not self._has_room(place, inset):
            return [title, *self._blocks(block.content, place)]
        blocks = self._blocks(block.content, replace(place.inside(inset), role="body"))
        color = self.styles[kind].color
        return [el.Box([title, *blocks], place.width, color, tint(color))]

    def _list(self, block: Node, place: Place) -> list[Block]:
        if not block.content:
            return []
        start: int | None = block.attrs.get("start")
        last = (start or 0) + len(block.content) - 1
        role = "list" if place.role == "body" else place.role
        size = self.styles[role].size
        indent = round(max(1.7 * size, text_width("" if start is None else f"{last}.  ", size)), 1)
        countable = start is None or last <= _MAX_LIST_NUMBER
        native = countable and self._has_room(place, indent)
        inner = replace(place.inside(indent, levels=1), role=role, align=None) if native else place
        inner = replace(inner, list_depth=place.list_depth + 1)
        items = []
        for index, each in enumerate(block.content):
            lead, rest = self._led(each.content, inner)
            box = _BOXES[each.attrs["checked"]] if each.type == "taskItem" else ""
            marker = box or _BULLETS[place.list_depth % len(_BULLETS)]
            if start is not None:
                marker = f"{start + index}."
                lead.inlines[:0] = [Text(f"{box} ")] if box else []
            items.append(el.Item(marker, lead, rest))
        if not native:
            for item in items:
                item.lead.inlines.insert(0, Text(f"{item.marker} "))
            return [each for item in items for each in (item.lead, *item.rest)]
        roomy = self.styles["body" if role == "list" else role].after
        spacing = self.styles[role].after if block.attrs["tight"] else roomy
        if not block.attrs["tight"]:
            for item in items:
                for paragraph in (item.lead, *item.rest):
                    _space_after(paragraph, roomy)
        laid_out = el.List(items, start, indent, spacing, spacing)
        if place.role == "body":
            _space_after(laid_out, roomy)
        return [laid_out]

    def _table(self, block: Node, place: Place) -> list[Block]:
        def fill(cell: Node, width: float) -> list[Block]:
            role = "header_cell" if cell.type == "tableHeader" else "cell"
            inner = Place(width, role, cell.attrs["align"], place.depth + _BOX_LEVELS)
            return self._blocks(cell.content, inner)

        if not any(row.content for row in block.content):
            return []
        fits = not place.in_note and self._has_room(place, 0)
        if fits and (table := lay_out_table(block, place.width, self.styles["cell"].size, fill)):
            return [table]
        self._notices.add(
            "table_as_text", "A table that does not fit where it stands is printed row by row."
        )
        return self._blocks((each for row in block.content for each in _as_text(row)), place)

    def _code(self, block: Node, place: Place) -> list[Block]:
        source, language = block.plain_text(), (block.attrs["language"] or "").lower()
        if language == "math":
            return self._equation(node("blockMath", latex=source), place)
        if language == "mermaid" and (bitmap := self._pictures.diagram(source)):
            wanted = bitmap.width * _DIAGRAM_SCALE
            return [el.Figure(self._pictures.fit(bitmap, wanted, place.width, source), "")]
        return self._verbatim(source, place, language if self._template.code.highlight else "")

    def _verbatim(self, source: str, place: Place, language: str = "") -> list[Block]:
        code = self._notices.printable(re.sub("\r\n?", "\n", source)).expandtabs(4)
        return [el.Code(self._highlighter.tokens(code, language), place.width)]

    def _front_matter(self, block: Node, place: Place) -> list[Block]:
        """Here it is no longer first, or cannot be read, so it is only text."""
        return self._verbatim(block.plain_text(), place)

    def _equation(self, block: Node, place: Place) -> list[Block]:
        latex = block.attrs["latex"]
        if not latex.strip():
            return []
        formula = self._inlines.formula(latex, display=True)
        return [el.Equation(formula, place.width)] if formula else self._verbatim(latex, place)

    def _html(self, block: Node, place: Place) -> list[Block]:
        lines = self._inlines.read_html(HtmlReader(), block.plain_text())
        return self._blocks((node("paragraph", line) for line in lines), place)

    def _rule(self, block: Node, place: Place) -> list[Block]:
        return [el.Rule()]

    def _page_break(self, block: Node, place: Place) -> list[Block]:
        self._lifted.append(el.PageBreak())
        return []

    def _contents(self, block: Node, place: Place) -> list[Block]:
        if self._has_contents:
            self._notices.add("repeated_contents", "The table of contents is printed only once.")
        self._lifted += self.contents()
        return []

    def _definition(self, block: Node, place: Place) -> list[Block]:
        """It prints where it is used."""
        return []


def _bold(inline: Node) -> Node:
    return inline.with_marks(
        {mark("bold"), *(each for each in inline.marks if each.type != "bold")}
    )


def _trimmed(inlines: list[Node]) -> list[Node]:
    first = inlines[0]
    return (
        inlines[1:]
        if first.type == "softBreak"
        else [first._replace(text=first.text.lstrip()), *inlines[1:]]
    )


def _as_text(row: Node) -> list[Node]:
    blocks = [block for cell in row.content for block in cell.content]
    if any(block.type != "paragraph" for block in blocks):
        return blocks
    joined = [each for block in blocks for each in (text(" | "), *block.content)]
    return [node("paragraph", joined[1:])]


def _space_after(block: Block, space: float) -> None:
    """Set the space under the last line of a block."""
    while isinstance(block, el.List):
        block.after, item = space, block.items[-1]
        block = item.rest[-1] if item.rest else item.lead
    if isinstance(block, Paragraph):
        block.after = space


_HANDLERS = handler_table(
    SCHEMA.block_types,
    {
        "paragraph": BlockLayout._prose,
        "heading": BlockLayout._heading,
        "blockquote": BlockLayout._quote,
        "callout": BlockLayout._callout,
        "bulletList": BlockLayout._list,
        "orderedList": BlockLayout._list,
        "taskList": BlockLayout._list,
        "table": BlockLayout._table,
        "codeBlock": BlockLayout._code,
        "frontMatter": BlockLayout._front_matter,
        "blockMath": BlockLayout._equation,
        "htmlBlock": BlockLayout._html,
        "horizontalRule": BlockLayout._rule,
        "pageBreak": BlockLayout._page_break,
        "tableOfContents": BlockLayout._contents,
        "footnoteDefinition": BlockLayout._definition,
        "linkDefinition": BlockLayout._definition,
    },
)
