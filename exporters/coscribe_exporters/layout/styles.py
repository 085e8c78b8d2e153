"""The paragraph styles that a template implies. Every format prints these same values."""

from dataclasses import dataclass, replace

from coscribe_exporters.layout.envelope import closing_indent
from coscribe_exporters.template import Template

BAR_WIDTH = 2.25
BAR_PADDING = 9.0
"""Between the bar of a quotation or a callout and its text."""
BOX_PADDING_Y = 7.0
CODE_PADDING = 6.0
FRAME_WIDTH = 0.75
RULE_PADDING = 12.0
"""Between a paragraph and the rule under it."""
CALLOUT_KINDS = ("note", "tip", "important", "warning", "caution")


@dataclass(frozen=True, slots=True)
class Style:
    font: str
    size: float
    color: str
    line_spacing: float
    before: float = 0
    after: float = 0
    indent: float = 0
    bold: bool = False
    italic: bool = False
    align: str = "left"
    keep_with_next: bool = False
    rule: float = 0
    """The thickness of a line under the paragraph, in its colour."""

    @property
    def line_height(self) -> float:
        return self.size * 1.15 * self.line_spacing

    @property
    def rule_room(self) -> float:
        return self.rule + RULE_PADDING if self.rule else 0


def styles_of(template: Template) -> dict[str, Style]:
    """By role."""
    fonts, sizes, colors = template.fonts, template.sizes, template.colors
    gap, lines = template.text.paragraph_spacing, template.text.line_spacing
    plain = Style(fonts.body, sizes.body, colors.text, lines, after=gap)
    body = replace(plain, align="justify" if template.text.justify else "left")
    small = replace(plain, size=sizes.small, line_spacing=1, after=2)
    cell = replace(
        plain, size=_half_points(sizes.body * 0.93), line_spacing=min(lines, 1.1), after=3
    )
    heading = Style(fonts.headings, sizes.title, colors.headings, 1, bold=True, keep_with_next=True)
    subtitle = replace(
        heading, size=_half_points(sizes.body * 1.3), color=colors.muted, bold=False, after=gap
    )
    address = replace(plain, line_spacing=1, after=0)
    closing = replace(plain, indent=closing_indent(template))
    styles = {
        "body": body,
        "list": replace(body, after=min(gap, 2.5)),
        "quote": body,
        "code": Style(fonts.code, sizes.code, colors.text, 1.05, before=2, after=gap + 2),
        "title": replace(heading, after=gap),
        "subtitle": subtitle,
        "logo": replace(address, after=12),
        "cover_organisation": replace(subtitle, color=colors.headings, keep_with_next=False),
        "cover_title": replace(
            heading, size=_half_points(sizes.title * 1.4), after=14, rule=2.25, keep_with_next=False
        ),
        "cover_subtitle": replace(
            subtitle, size=_half_points(sizes.body * 1.6), keep_with_next=False
        ),
        "cover": replace(plain, size=_half_points(sizes.body * 1.15), after=3),
        "sheet": cell,
        "sheet_label": replace(cell, bold=True, color=colors.headings),
        "sender": address,
        "recipient": address,
        "dateline": replace(closing, before=18, after=24),
        "subject": replace(
            plain, color=colors.headings, bold=True, before=18, after=gap + 10, keep_with_next=True
        ),
        "signature": replace(closing, before=gap + 28, after=0),
        "byline": replace(plain, color=colors.muted, after=gap + 10),
        "figure": replace(plain, line_spacing=1, before=4, after=gap + 2, align="center"),
        "caption": replace(small, color=colors.muted, italic=True, after=gap + 2, align="center"),
        "cell": cell,
        "header_cell": replace(cell, bold=True, color=colors.headings),
        "footnote": small,
        "header": replace(small, color=colors.muted, after=0),
        "footer": replace(small, color=colors.muted, after=0),
    }
    lesser = max(sizes.body, _half_points(sizes.heading3 * 0.9))
    ladder = (sizes.heading1, sizes.heading2, sizes.heading3, lesser, sizes.body, sizes.body)
    for level, size in enumerate(ladder, 1):
        styles[f"heading{level}"] = replace(
            heading,
            size=size,
            before=gap + round(size * 0.6),
            after=round(size * 0.42),
            bold=level < 6,
            italic=level > 4,
        )
        styles[f"contents{level}"] = replace(plain, after=2.5, indent=14 * (level - 1))
    styles["contents1"] = replace(styles["contents1"], before=6, bold=True)
    styles["contents_title"] = styles["heading2"]
    for kind in CALLOUT_KINDS:
        styles[kind] = replace(
            plain, color=getattr(colors, kind), bold=True, after=2, keep_with_next=True
        )
    return styles


def tint(color: str) -> str:
    """A pale wash of a colour, to print text on."""
    return "#" + bytes(round(255 - (255 - each) * 0.07) for each in bytes.fromhex(color[1:])).hex()


def _half_points(size: float) -> float:
    return round(size * 2) / 2
