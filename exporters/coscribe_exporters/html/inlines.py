"""Inline elements as HTML."""

from base64 import b64encode

from coscribe_exporters.handlers import Handlers, handler_table
from coscribe_exporters.layout import elements as el
from coscribe_exporters.markup import attribute, escape
from coscribe_exporters.mathml import mathml

_TAGS = {
    "bold": "strong",
    "italic": "em",
    "strike": "s",
    "underline": "u",
    "highlight": "mark",
    "subscript": "sub",
    "superscript": "sup",
    "code": "code",
    "placeholder": "i",
}


class Inlines:
    """For a browser, which sets MathML and has no page to put a footnote on."""

    def write(self, inlines: list[el.Inline]) -> str:
        return "".join(_HANDLERS[type(each)](self, each) for each in inlines)

    def formula(self, formula: el.Formula) -> str:
        display = "block" if formula.display else "inline"
        source = f'<annotation encoding="application/x-tex">{escape(formula.latex)}</annotation>'
        content = f"<semantics>{mathml(formula.term)}{source}</semantics>"
        return f'<math display="{display}">{content}</math>'

    def call(self, call: el.NoteCall) -> str:
        name = f' id="call{call.number}"' * call.first
        return f'<sup><a{name} href="#note{call.number}" role="doc-noteref">{call.number}</a></sup>'

    def task(self, done: bool) -> str:
        return f'<input type="checkbox" disabled{" checked" * done}>'

    def _text(self, text: el.Text) -> str:
        html = escape(text.text)
        for name in sorted(text.marks):
            html = f"<{_TAGS[name]}>{html}</{_TAGS[name]}>"
        return _linked(text.link, html)

    def _formula(self, formula: el.Formula) -> str:
        return self.formula(formula)

    def _call(self, call: el.NoteCall) -> str:
        return self.call(call)

    def _anchor(self, anchor: el.Anchor) -> str:
        return f'<span id="{attribute(anchor.name)}"></span>'

    def _picture(self, picture: el.Picture) -> str:
        return _linked(
            picture.link,
            f'<img src="{data_uri(picture.bitmap)}" alt="{attribute(picture.alt)}" '
            f'style="width:{picture.width}pt">',
        )


def data_uri(bitmap: el.Bitmap) -> str:
    return f"data:image/{bitmap.kind};base64,{b64encode(bitmap.data).decode()}"


def _linked(target: str | None, html: str) -> str:
    return f'<a href="{attribute(target)}">{html}</a>' if target else html


handler_table(el.MARKS, dict.fromkeys(_TAGS, str))
_HANDLERS: Handlers[type, str] = handler_table(
    el.INLINE_TYPES,
    {
        el.Text: Inlines._text,
        el.LineBreak: lambda *_: "<br>",
        el.Picture: Inlines._picture,
        el.Formula: Inlines._formula,
        el.NoteCall: Inlines._call,
        el.PageNumber: lambda *_: "",  # Only the margins of a page have one, through CSS.
        el.Anchor: Inlines._anchor,
    },
)
