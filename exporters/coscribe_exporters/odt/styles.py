"""The named styles and the page. They take LibreOffice's own names where it has one."""

from coscribe_exporters.layout.elements import RULE_WIDTH, TOKEN_ROLES, Layout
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
    "body": "Text body",
    "list": "List",
    "quote": "Quotations",
    "code": "Preformatted Text",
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
    "sender": "Sender",
    "recipient": "Addressee",
    "dateline": "Date",
    "subject": "Subject",
    "signature": "Signature",
    "figure": "Figure",
    "caption": "Caption",
    "cell": "Table Contents",
    "header_cell": "Table Heading",
    "footnote": "Footnote",
    "header": "Header",
    "footer": "Footer",
    "contents_title": "Contents Heading",
    "rule": "Horizontal Line",
    **{f"heading{level}": f"Heading {level}" for level in range(1, 7)},
    **{f"contents{level}": f"Contents {level}" for level in range(1, 7)},
    **{kind: f"Callout {kind.title()}" for kind in CALLOUT_KINDS},
}
STYLE_NAMES = {role: name.replace(" ", "_20_") for role, name in _NAMES.items()}
ALIGNMENTS = {"left": "start", "center": "center", "right": "end", "justify": "justify"}
LABEL_ALIGNMENT = 'text:list-level-position-and-space-mode="label-alignment"'
UNDERLINED = (
    'style:text-underline-style="solid" style:text-underline-width="auto" '
    'style:text-underline-color="font-color"'
)


def pt(length: float) -> str:
    return f"{length:.2f}pt"


def in_every_script(name: str, value: str) -> str:
    return f'fo:{name}="{value}" style:{name}-asian="{value}" style:{name}-complex="{value}"'


class AutomaticStyles:
    """Formatting that one passage adds to a named style; equal ones are written once."""

    def __init__(self, prefix: str) -> None:
        self._prefix = prefix
        self._names: dict[tuple[str, str, str], str] = {}

    def name(self, family: str, properties: str, parent: str = "") -> str:
        return self._names.setdefault(
            (family, properties, parent), f"{self._prefix}{len(self._names) + 1}"
        )

    def xml(self) -> str:
        written = []
        for (family, properties, parent), name in self._names.items():
            if family == "list":
                written.append(
                    f'<text:list-style style:name="{name}">{properties}</text:list-style>'
                )
                continue
            based = f' style:parent-style-name="{parent}"' if parent else ""
            written.append(
                f'<style:style style:name="{name}" style:family="{family}"{based}>{properties}'
                "</style:style>"
            )
        return "".join(written)


def font_faces_xml(layout: Layout) -> str:
    """Lets a machine that lacks the code font choose another of fixed width."""
    fonts = layout.template.fonts
    fixed = ' style:font-family-generic="modern" style:font-pitch="fixed"'
    faces = "".join(
        f'<style:font-face style:name="{name}" svg:font-family="\'{name}\'"'
        f"{fixed * (name == fonts.code)}/>"
        for name in dict.fromkeys(name for _, name in fonts)
    )
    return f"<office:font-face-decls>{faces}</office:font-face-decls>"


def styles_xml(layout: Layout, margins: str, automatic: AutomaticStyles) -> str:
    """`margins` are the headers and footers, and `automatic` the styles that they use."""
    body, colors = layout.styles["body"], layout.template.colors
    country = f' fo:country="{layout.region}"' if layout.region else ""
    named = [
        '<style:default-style style:family="paragraph"><style:paragraph-properties fo:orphans="2" '
        f'fo:widows="2"/><style:text-properties {_letters(body)} fo:language="{layout.language}"'
        f"{country}/></style:default-style>"
        '<style:style style:name="Standard" style:family="paragraph"/>',
        *(_paragraph_style(role, layout) for role in layout.styles),
        _style(
            "paragraph",
            _NAMES["rule"],
            f'<style:paragraph-properties fo:margin-top="{pt(body.after)}" fo:line-height="6pt" '
            f'fo:margin-bottom="{pt(body.after + 6)}" style:join-border="false" '
            f'fo:border-bottom="{RULE_WIDTH}pt solid {colors.rules}"/>',
        ),
        _characters("Internet link", f'fo:color="{colors.links}" {UNDERLINED}'),
        _characters("Index Link", f'fo:color="{colors.text}"'),
        _characters("Footnote anchor", 'style:text-position="super 65%"'),
        _characters("Footnote Symbol", 'style:text-position="super 65%"'),
        _characters("Placeholder", f'fo:color="{colors.muted}" fo:font-style="italic"'),
        _characters(
            "Source Text",
            f'style:font-name="{layout.styles["code"].font}" '
            f'fo:background-color="{colors.shading}" '
            f'fo:font-size="{layout.styles["code"].size / body.size:.0%}"',
        ),
        *(
            _characters(f"Code {role}".title(), f'fo:color="{getattr(colors, role)}"')
            for role in TOKEN_ROLES
        ),
        _style(
            "graphic",
            "Frame",
            '<style:graphic-properties style:vertical-pos="from-top" style:vertical-rel="page" '
            'style:horizontal-pos="from-left" style:horizontal-rel="page" style:wrap="run-through" '
            'fo:border="none" fo:padding="0pt" fo:margin="0pt"/>',
        ),
        _frame_style("Graphics", "top", "baseline"),
        _frame_style("Formula", "middle", "text"),
        _outline_style(layout),
        '<text:notes-configuration text:note-class="footnote" style:num-format="1" '
        'text:citation-style-name="Footnote_20_Symbol" text:default-style-name="Footnote" '
        'text:citation-body-style-name="Footnote_20_anchor" text:start-numbering-at="document"/>',
    ]
    return (
        f"{font_faces_xml(layout)}<office:styles>{''.join(named)}</office:styles>"
        f"<office:automatic-styles>{automatic.xml()}{_page_layout(layout)}</office:automatic-styles>"
        '<office:master-styles><style:master-page style:name="Standard" '
        f'style:page-layout-name="Page">{margins}</style:master-page></office:master-styles>'
    )


def _style(family: str, name: str, properties: str, attributes: str = "") -> str:
    return (
        f'<style:style style:name="{name.replace(" ", "_20_")}" style:display-name="{name}" '
        f'style:family="{family}"{attributes}>{properties}</style:style>'
    )


def _characters(name: str, properties: str) -> str:
    return _style("text", name, f"<style:text-properties {properties}/>")


def _frame_style(name: str, position: str, relative_to: str) -> str:
    return _style(
        "graphic",
        name,
        f'<style:graphic-properties style:vertical-pos="{position}" '
        f'style:vertical-rel="{relative_to}" fo:margin-left="0pt" fo:margin-right="0pt"/>',
    )


def _letters(style: Style) -> str:
    return (
        f'style:font-name="{style.font}" style:font-name-complex="{style.font}" '
        f'fo:color="{style.color}" '
        f"{in_every_script('font-size', pt(style.size))} "
        f"{in_every_script('font-weight', 'bold' if style.bold else 'normal')} "
        f"{in_every_script('font-style', 'italic' if style.italic else 'normal')}"
    )


def _paragraph_style(role: str, layout: Layout) -> str:
    style, colors, width = layout.styles[role], layout.template.colors, layout.sheet.text_width
    properties = (
        f'fo:margin-top="{pt(style.before)}" fo:margin-bottom="{pt(style.after)}" '
        f'fo:line-height="{style.line_spacing:.0%}" fo:text-align="{ALIGNMENTS[style.align]}"'
    )
    attributes, tabs = ' style:parent-style-name="Standard"', ""
    if style.indent:
        properties += f' fo:margin-left="{pt(style.indent)}"'
    if style.keep_with_next:
        properties += ' fo:keep-with-next="always" fo:keep-together="always"'
        attributes += f' style:next-style-name="{STYLE_NAMES["body"]}"'
    if role.startswith("heading"):
        attributes += f' style:default-outline-level="{role[-1]}"'
    elif style.rule:
        properties += f' fo:border-bottom="{style.rule}pt solid {style.color}"'
        properties += f' fo:padding-bottom="{pt(RULE_PADDING)}"'
    elif role == "quote" and layout.template.quotes.boxed:
        properties += (
            f' fo:background-color="{colors.shading}"'
            f' fo:border="{FRAME_WIDTH}pt solid {colors.rules}"'
            f' fo:padding-top="{pt(BOX_PADDING_Y)}" fo:padding-bottom="{pt(BOX_PADDING_Y)}"'
            f' fo:padding-left="{pt(BAR_PADDING)}" fo:padding-right="{pt(BAR_PADDING)}"'
        )
    elif role == "quote":
        properties += f' fo:border-left="{BAR_WIDTH}pt solid {colors.rules}"'
        properties += f' fo:padding-left="{pt(BAR_PADDING)}"'
    elif role == "code":
        properties += (
            f' fo:background-color="{colors.shading}" fo:border="0.25pt solid {colors.shading}"'
            f' fo:padding="{pt(CODE_PADDING)}" style:join-border="false"'
        )
    elif role in ("header", "footer"):
        tabs = _tab(width / 2, "center") + _tab(width, "right")
    elif role[:-1] == "contents":
        tabs = _tab(
            width - style.indent, "right", ' style:leader-style="dotted" style:leader-text="."'
        )
    content = (
        f"<style:paragraph-properties {properties}><style:tab-stops>{tabs}</style:tab-stops>"
        f"</style:paragraph-properties><style:text-properties {_letters(style)}/>"
    )
    return _style("paragraph", _NAMES[role], content, attributes)


def _tab(position: float, kind: str, leader: str = "") -> str:
    return f'<style:tab-stop style:position="{pt(position)}" style:type="{kind}"{leader}/>'


def _outline_style(layout: Layout) -> str:
    levels = []
    for level in range(1, 7):
        numbered = layout.template.headings.numbered and level >= layout.top_level
        gap = "space" if numbered else "nothing"
        levels.append(
            f'<text:outline-level-style text:level="{level}" style:num-format="{"1" * numbered}" '
            f'text:display-levels="{max(1, level - layout.top_level + 1)}">'
            f"<style:list-level-properties {LABEL_ALIGNMENT}>"
            f'<style:list-level-label-alignment text:label-followed-by="{gap}"/>'
            "</style:list-level-properties></text:outline-level-style>"
        )
    return f'<text:outline-style style:name="Outline">{"".join(levels)}</text:outline-style>'


def _page_layout(layout: Layout) -> str:
    """A header stands inside the page's margins here, so it takes its room out of them."""
    sheet = layout.sheet
    top = sheet.header_distance if layout.running.header or layout.running.logo else sheet.top
    bottom = sheet.footer_distance if layout.running.footer else sheet.bottom
    line = layout.styles["footer"].size * 1.15
    return (
        '<style:page-layout style:name="Page"><style:page-layout-properties '
        f'fo:page-width="{pt(sheet.width)}" fo:page-height="{pt(sheet.height)}" '
        f'style:print-orientation="{layout.template.page.orientation}" fo:margin-top="{pt(top)}" '
        f'fo:margin-bottom="{pt(bottom)}" fo:margin-left="{pt(sheet.left)}" '
        f'fo:margin-right="{pt(sheet.right)}"><style:footnote-sep style:width="{RULE_WIDTH}pt" '
        f'style:color="{layout.template.colors.rules}" style:rel-width="25%" '
        'style:line-style="solid" '
        'style:distance-before-sep="8pt" style:distance-after-sep="3pt"/>'
        "</style:page-layout-properties><style:header-style><style:header-footer-properties "
        f'fo:min-height="{pt(sheet.top - top)}"/></style:header-style><style:footer-style>'
        f'<style:header-footer-properties fo:min-height="{pt(sheet.bottom - bottom)}" '
        f'fo:margin-top="{pt(max(0, sheet.bottom - bottom - line))}"/>'
        "</style:footer-style></style:page-layout>"
    )
