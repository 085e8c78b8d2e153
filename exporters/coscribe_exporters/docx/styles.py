"""The named styles. They take Word's own names where it has one, so that it translates them."""

from coscribe_exporters.docx.numbering import HEADINGS
from coscribe_exporters.docx.units import border, shading, twips
from coscribe_exporters.layout.elements import (
    CELL_PADDING_X,
    CELL_PADDING_Y,
    RULE_WIDTH,
    TOKEN_ROLES,
    Layout,
)
from coscribe_exporters.layout.styles import (
    BAR_PADDING,
    BAR_WIDTH,
    BOX_PADDING_Y,
    CALLOUT_KINDS,
    CODE_PADDING,
    FRAME_WIDTH,
    RULE_PADDING,
    Style,
)

_NAMES = {
    "body": "Body Text",
    "list": "List Paragraph",
    "quote": "Quote",
    "code": "Source Code",
    "title": "Title",
    "subtitle": "Subtitle",
    "byline": "Byline",
    "logo": "Logo",
    "cover_organisation": "Cover Organisation",
    "cover_title": "Cover Title",
    "cover_subtitle": "Cover Subtitle",
    "cover": "Cover Text",
    "sheet": "Sheet Value",
    "sheet_label": "Sheet Label",
    "sender": "envelope return",
    "recipient": "envelope address",
    "dateline": "Date",
    "subject": "Subject",
    "signature": "Signature",
    "figure": "Figure",
    "caption": "caption",
    "cell": "Table Contents",
    "header_cell": "Table Heading",
    "footnote": "footnote text",
    "header": "header",
    "footer": "footer",
    "contents_title": "TOC Heading",
    **{f"heading{level}": f"heading {level}" for level in range(1, 7)},
    **{f"contents{level}": f"toc {level}" for level in range(1, 7)},
    **{kind: f"Callout {kind.title()}" for kind in CALLOUT_KINDS},
}
STYLE_IDS = {
    role: name.title().replace(" ", "").replace("Toc", "TOC") for role, name in _NAMES.items()
}
JUSTIFICATIONS = {"left": "left", "center": "center", "right": "right", "justify": "both"}
SIDES = ("top", "left", "bottom", "right")


def insets(role: str, layout: Layout) -> tuple[float, float]:
    """Word draws borders outside a paragraph's indents, so some roles make room for them."""
    if role == "quote":
        boxed = layout.template.quotes.boxed
        return (FRAME_WIDTH + BAR_PADDING,) * 2 if boxed else (BAR_WIDTH + BAR_PADDING, 0)
    return (CODE_PADDING, CODE_PADDING) if role == "code" else (layout.styles[role].indent, 0)


def styles_xml(layout: Layout) -> str:
    body, colors = layout.styles["body"], layout.template.colors
    code = _font(layout.styles["code"].font)
    gap = twips(body.after)
    defaults = (
        f"<w:docDefaults><w:rPrDefault><w:rPr>{_letters(body)}"
        f'<w:lang w:val="{layout.language_tag}"/></w:rPr></w:rPrDefault><w:pPrDefault><w:pPr>'
        "<w:widowControl/></w:pPr></w:pPrDefault></w:docDefaults>"
        '<w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/>'
        "<w:qFormat/></w:style>"
    )
    others = [
        _style(
            "paragraph",
            "Horizontal Line",
            f"<w:pPr><w:pBdr>{border('bottom', RULE_WIDTH, colors.rules)}</w:pBdr><w:spacing "
            f'w:before="{gap}" w:after="{gap + 120}" w:line="120" w:lineRule="exact"/></w:pPr>',
        ),
        _style(
            "paragraph", "Table End", '<w:pPr><w:spacing w:line="20" w:lineRule="exact"/></w:pPr>'
        ),
        _characters("Hyperlink", f'<w:color w:val="{colors.links[1:]}"/><w:u w:val="single"/>'),
        _characters("footnote reference", '<w:vertAlign w:val="superscript"/>'),
        _characters("Verbatim Char", f"{code}<w:noProof/>{shading(colors.shading)}"),
        _characters("Placeholder Text", f'<w:i/><w:color w:val="{colors.muted[1:]}"/>'),
        *(
            _characters(f"Code {role}".title(), f'<w:color w:val="{getattr(colors, role)[1:]}"/>')
            for role in TOKEN_ROLES
        ),
        _table_style("Table Grid", (*SIDES, "insideH", "insideV"), colors.rules),
        _table_style("Header Sheet", ("top", "bottom", "insideH"), colors.rules),
    ]
    return defaults + "".join(
        [*(_paragraph_style(role, layout) for role in layout.styles), *others]
    )


def font_table_xml(layout: Layout) -> str:
    """Lets a machine that lacks the code font choose another of fixed width."""
    return (
        f'<w:font w:name="{layout.styles["code"].font}"><w:family w:val="modern"/>'
        '<w:pitch w:val="fixed"/></w:font>'
    )


def _style(kind: str, name: str, properties: str, links: str = "", identifier: str = "") -> str:
    identifier = identifier or name.title().replace(" ", "")
    return (
        f'<w:style w:type="{kind}" w:styleId="{identifier}"><w:name w:val="{name}"/>{links}'
        f"<w:qFormat/>{properties}</w:style>"
    )


def _characters(name: str, properties: str) -> str:
    return _style("character", name, f"<w:rPr>{properties}</w:rPr>")


def _paragraph_style(role: str, layout: Layout) -> str:
    style, colors, width = layout.styles[role], layout.template.colors, layout.sheet.text_width
    level = int(role[-1]) if role.startswith("heading") else 0
    properties = "<w:keepNext/><w:keepLines/>" if style.keep_with_next else ""
    if level >= layout.top_level and layout.template.headings.numbered:
        rank = level - layout.top_level
        properties += f'<w:numPr><w:ilvl w:val="{rank}"/><w:numId w:val="{HEADINGS}"/></w:numPr>'
    if style.rule:
        properties += f"<w:pBdr>{border('bottom', style.rule, style.color, RULE_PADDING)}</w:pBdr>"
    elif role == "quote" and layout.template.quotes.boxed:
        paddings = zip(SIDES, (BOX_PADDING_Y, BAR_PADDING) * 2, strict=True)
        frame = "".join(border(side, FRAME_WIDTH, colors.rules, room) for side, room in paddings)
        properties += f"<w:pBdr>{frame}</w:pBdr>{shading(colors.shading)}"
    elif role == "quote":
        properties += f"<w:pBdr>{border('left', BAR_WIDTH, colors.rules, BAR_PADDING)}</w:pBdr>"
    elif role == "code":
        frame = "".join(border(side, 0.25, colors.shading, CODE_PADDING) for side in SIDES)
        properties += f"<w:pBdr>{frame}</w:pBdr>{shading(colors.shading)}"
    elif role in ("header", "footer"):
        properties += (
            f'<w:tabs><w:tab w:val="center" w:pos="{twips(width / 2)}"/>'
            f'<w:tab w:val="right" w:pos="{twips(width)}"/></w:tabs>'
        )
    elif _NAMES[role].startswith("toc "):
        properties += (
            f'<w:tabs><w:tab w:val="right" w:leader="dot" w:pos="{twips(width)}"/></w:tabs>'
        )
    properties += (
        f'<w:spacing w:before="{twips(style.before)}" w:after="{twips(style.after)}" '
        f'w:line="{round(style.line_spacing * 240)}" w:lineRule="auto"/>'
    )
    left, right = insets(role, layout)
    if left:
        properties += f'<w:ind w:left="{twips(left)}" w:right="{twips(right)}"/>'
    properties += f'<w:jc w:val="{JUSTIFICATIONS[style.align]}"/>'
    if level:
        properties += f'<w:outlineLvl w:val="{level - 1}"/>'
    links = '<w:basedOn w:val="Normal"/>' + '<w:next w:val="BodyText"/>' * style.keep_with_next
    letters = _letters(style, proofed=role != "code")
    content = f"<w:pPr>{properties}</w:pPr><w:rPr>{letters}</w:rPr>"
    return _style("paragraph", _NAMES[role], content, links, STYLE_IDS[role])


def _font(name: str) -> str:
    return f'<w:rFonts w:ascii="{name}" w:hAnsi="{name}" w:cs="{name}"/>'


def _letters(style: Style, proofed: bool = True) -> str:
    size = round(style.size * 2)
    return (
        _font(style.font)
        + "<w:b/><w:bCs/>" * style.bold
        + "<w:i/><w:iCs/>" * style.italic
        + "<w:noProof/>" * (not proofed)
        + f'<w:color w:val="{style.color[1:]}"/><w:sz w:val="{size}"/><w:szCs w:val="{size}"/>'
    )


def cell_margins(top: float, left: float, right: float) -> str:
    """There is none at the bottom, where the last paragraph brings its own space."""
    sides = {"top": top, "left": left, "bottom": 0, "right": right}
    each = (f'<w:{side} w:w="{twips(size)}" w:type="dxa"/>' for side, size in sides.items())
    return f"<w:tblCellMar>{''.join(each)}</w:tblCellMar>"


def _table_style(name: str, sides: tuple[str, ...], color: str) -> str:
    borders = "".join(border(side, RULE_WIDTH, color) for side in sides)
    margins = cell_margins(CELL_PADDING_Y, CELL_PADDING_X, CELL_PADDING_X)
    return _style(
        "table", name, f"<w:tblPr><w:tblBorders>{borders}</w:tblBorders>{margins}</w:tblPr>"
    )
