"""What stands before the body of a document: logo, title or cover, header sheet and contents."""

from dataclasses import dataclass, replace

from coscribe_exporters.applied_template import AppliedTemplate
from coscribe_exporters.fields import fields_of
from coscribe_exporters.layout import elements as el
from coscribe_exporters.layout.direction import reads_right_to_left
from coscribe_exporters.layout.elements import Block, Inline, Paragraph, Text
from coscribe_exporters.layout.line_breaks import break_lines
from coscribe_exporters.layout.measure import text_width
from coscribe_exporters.layout.styles import Style
from coscribe_exporters.notices import Notices


@dataclass(frozen=True, slots=True)
class Opening:
    """The fields of one document, and the page that they go on."""

    applied: AppliedTemplate
    sheet: el.Sheet
    styles: dict[str, Style]
    language: str
    region: str
    notices: Notices

    def text(self, key: str) -> str:
        return self.notices.printable(self.applied.text(key))

    def field(self, key: str, role: str) -> list[Paragraph]:
        """A paragraph that keeps the field's lines; none if the field is empty."""
        lines = map(self.notices.printable, self.applied.lines(key))
        broken: list[Inline] = [each for line in lines for each in (el.LineBreak(), Text(line))]
        return [paragraph(broken[1:], role)] if broken else []

    def height(self, block: Paragraph, width: float) -> float:
        """Of its lines alone."""
        style = self.styles[block.role]
        return len(break_lines(block.inlines, style, width)) * style.line_height

    def under_title(self, key: str) -> str:
        """A field that is on the header sheet is not printed twice."""
        return "" if key in self.applied.template.sheet.fields else self.text(key)


def paragraph(inlines: list[Inline], role: str) -> Paragraph:
    return Paragraph(inlines, role, rtl=reads_right_to_left(inlines))


def plain(words: str, role: str) -> list[Paragraph]:
    return [paragraph([Text(words)], role)] if words else []


def take_title(body: list[Block], anywhere: bool) -> el.Heading | None:
    """Remove the heading that serves as the title, if it opens the body or may be `anywhere`."""
    for index, block in enumerate(body if anywhere else body[:1]):
        if isinstance(block, el.Heading) and block.entry.rank < 0:
            del body[index]
            return block
    return None


def as_title(heading: el.Heading, role: str) -> Paragraph:
    return Paragraph(heading.inlines, role, anchor=heading.entry.anchor, rtl=heading.rtl)


def title_block(opening: Opening, body: list[Block], repeated: bool) -> list[Block]:
    """The title, printed once, and what goes under it. `repeated`: a heading says the title."""
    title = opening.text("title")
    blocks: list[Block] = []
    if heading := take_title(body, anywhere=False):
        blocks.append(as_title(heading, "title") if title else heading)
    elif not repeated:
        blocks += plain(title, "title")
    blocks += plain(opening.under_title("subtitle"), "subtitle")
    named = map(opening.under_title, ("organisation", "author", "date"))
    blocks += plain(" · ".join(filter(None, named)), "byline")
    if blocks and isinstance(last := blocks[-1], Paragraph) and last.role != "byline":
        last.after = opening.styles["byline"].after
    return blocks


def cover(opening: Opening, body: list[Block], title: str, logo: list[Paragraph]) -> list[Block]:
    """Logo and organisation at the top, the title above the middle, author and date at the foot."""
    heading = take_title(body, anywhere=True)
    head = logo + plain(opening.under_title("organisation"), "cover_organisation")
    middle = [as_title(heading, "cover_title")] if heading else plain(title, "cover_title")
    middle += plain(opening.under_title("subtitle"), "cover_subtitle")
    foot = [each for key in ("author", "date") for each in plain(opening.under_title(key), "cover")]
    paragraphs: list[Paragraph] = []
    used, room = 0.0, opening.sheet.text_height
    for group, share in ((head, 0), (middle, 0.38), (foot, 0.92)):
        height = sum(_room_for(each, opening) for each in group)
        if group and (drop := round(share * (room - height) - used)) > 0:
            group[0].before = drop
            used += drop
        used += height
        paragraphs += group
    return [el.Cover(paragraphs)] if paragraphs else []


def _room_for(block: Paragraph, opening: Opening) -> float:
    pictures = [each.height for each in block.inlines if isinstance(each, el.Picture)]
    style = opening.styles[block.role]
    lines = max([opening.height(block, opening.sheet.text_width), *pictures])
    return lines + style.rule_room + style.after


def header_sheet(opening: Opening) -> list[Block]:
    """A row for each of its fields that is filled."""
    rows = []
    for field in fields_of(opening.applied.template, opening.language):
        if field.place == "sheet" and (words := opening.text(field.key)):
            typed_in_lines = isinstance(opening.applied.values[field.key], str)
            value = opening.field(field.key, "sheet") if typed_in_lines else plain(words, "sheet")
            rows.append((field.label, value[0]))
    if not rows:
        return []
    total, size = opening.sheet.text_width, opening.styles["sheet_label"].size
    widest = max(text_width(label, size * 1.05) for label, _ in rows) + 2 * el.CELL_PADDING_X
    first = round(min(max(widest, total * 0.2), total * 0.4))
    grid = [
        [
            el.Cell(y, 0, 1, 1, True, [*plain(label, "sheet_label")]),
            el.Cell(y, 1, 1, 1, False, [value]),
        ]
        for y, (label, value) in enumerate(rows)
    ]
    return [el.Table([first, round(total - first, 1)], grid, 0, open_sides=True)]


def logo_paragraph(picture: el.Picture, width: float, height: float, align: str) -> Paragraph:
    """The logo, made smaller if it is over that size."""
    scale = min(1, width / picture.width, height / picture.height)
    across, down = (max(0.5, round(side * scale, 2)) for side in (picture.width, picture.height))
    return Paragraph([replace(picture, width=across, height=down)], "logo", align)
