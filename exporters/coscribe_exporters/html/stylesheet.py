"""A template's styles and pages as CSS."""

import re
from importlib.resources import files
from typing import Literal

from coscribe_exporters import fonts
from coscribe_exporters.html.inlines import data_uri
from coscribe_exporters.layout import elements as el
from coscribe_exporters.layout import styles as metrics
from coscribe_exporters.layout.styles import Style

Medium = Literal["browser", "paged"]

_SELECTORS = {
    "body": "body,p,.body",
    "code": "pre",
    "figure": "figure,.figure",
    "caption": "figcaption,.caption",
    "footnote": ".footnote,.footnote_text,.notes",
    **{f"heading{level}": f"h{level}" for level in range(1, 7)},
}
_SIDES = ("left", "center", "right")


def stylesheet(layout: el.Layout, medium: Medium) -> str:
    """Ours is in a layer, so that any rule of the template's own stylesheet outranks it."""
    roles = (
        f"{_SELECTORS.get(role, f'.{role}')}{{{_declarations(style, role == 'code')}}}"
        for role, style in layout.styles.items()
    )
    tokens = (f"pre .{role}{{color:var(--{role})}}" for role in el.TOKEN_ROLES)
    code, body = layout.styles["code"], layout.styles["body"]
    inline_code = (
        f"code{{font-family:{_family(code.font, True)};font-size:{code.size / body.size:.0%}}}"
    )
    fixed = ((files(__package__) / f"{name}.css").read_text("utf-8") for name in ("base", medium))
    own = "\n".join([f":root{{{_variables(layout)}}}", *roles, *tokens, inline_code, *fixed])
    first = _page(layout, layout.first_running) if layout.first_running else ""
    sheet = layout.sheet
    paper = (
        f"size:{sheet.width}pt {sheet.height}pt;"
        f"margin:{sheet.top}pt {sheet.right}pt {sheet.bottom}pt {sheet.left}pt;"
    )
    css = (
        f"@layer template{{\n{own}}}\n@page{{{paper}{_page(layout, layout.running)}}}\n"
        f"@page:first{{{first}}}\n"
    )
    return safe_in_html(css)


def safe_in_html(css: str) -> str:
    """Nothing in it can end the `style` element."""
    return css.replace("</", "<\\/").replace("<!--", "<\\!--")


def _variables(layout: el.Layout) -> str:
    lengths = {
        "gap": layout.styles["body"].after,
        "table-gap": layout.table_gap,
        "text-width": round(layout.sheet.text_width, 1),
        "bar": metrics.BAR_WIDTH,
        "bar-padding": metrics.BAR_PADDING,
        "box-padding": metrics.BOX_PADDING_Y,
        "code-padding": metrics.CODE_PADDING,
        "frame": metrics.FRAME_WIDTH,
    }
    values = dict(layout.template.colors) | {name: f"{each}pt" for name, each in lengths.items()}
    values["rule"] = f"{el.RULE_WIDTH}pt solid {layout.template.colors.rules}"
    values["cell-padding"] = f"{el.CELL_PADDING_Y}pt {el.CELL_PADDING_X}pt"
    return ";".join(f"--{name}:{value}" for name, value in values.items())


def _declarations(style: Style, monospace: bool) -> str:
    rule = f"border-bottom:{style.rule}pt solid;padding-bottom:{metrics.RULE_PADDING}pt;"
    return (
        f"{_letters(style, monospace)}margin:{style.before}pt 0 {style.after}pt {style.indent}pt;"
        f"text-align:{style.align.replace('left', 'start')};"
        + "break-after:avoid;" * style.keep_with_next
        + rule * bool(style.rule)
    )


def _letters(style: Style, monospace: bool = False) -> str:
    shape = "italic " * style.italic + "bold " * style.bold
    height = style.line_height / style.size
    family = _family(style.font, monospace)
    return f"font:{shape}{style.size}pt/{height:.3f} {family};color:{style.color};"


def _family(name: str, monospace: bool) -> str:
    others = fonts.STAND_INS.get(name.lower(), ())
    kind = "monospace" if monospace else "serif" if fonts.SERIF in others else "sans-serif"
    return ",".join([*map(_string, (name, *others)), kind])


def _page(layout: el.Layout, running: el.Running) -> str:
    boxes = []
    for role, edge, line in (
        ("header", "top", running.header),
        ("footer", "bottom", running.footer),
    ):
        for side, part in zip(_SIDES, line or [[]] * 3, strict=True):
            content = " ".join(map(_content, part)) or "none"
            place = "vertical-align:bottom;padding-bottom:10pt" * (edge == "top")
            boxes.append(
                f"@{edge}-{side}{{content:{content};{_letters(layout.styles[role])}{place}}}"
            )
    return f"background:{_logo(layout, running.logo)};{''.join(boxes)}"


def _logo(layout: el.Layout, paragraph: el.Paragraph | None) -> str:
    if not paragraph or not isinstance(picture := paragraph.inlines[0], el.Picture):
        return "none"
    top = layout.sheet.header_distance - layout.sheet.top
    return (
        f"url({data_uri(picture.bitmap)}) {paragraph.align} {top:.1f}pt"
        f"/{picture.width}pt {picture.height}pt no-repeat"
    )


def _content(inline: el.Inline) -> str:
    if isinstance(inline, el.PageNumber):
        return "counter(pages)" if inline.total else "counter(page)"
    return _string(inline.text if isinstance(inline, el.Text) else "")


def _string(text: str) -> str:
    return '"' + re.sub(r'["\\<\n\r\f]', lambda found: f"\\{ord(found[0]):x} ", text) + '"'
