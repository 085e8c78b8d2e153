"""Inline elements as spans, frames and notes."""

import re
from collections.abc import Callable
from itertools import count, groupby
from urllib.parse import urlsplit

from coscribe_exporters.handlers import Handlers, handler_table
from coscribe_exporters.layout import elements as el
from coscribe_exporters.markup import attribute, escape
from coscribe_exporters.odt.styles import UNDERLINED, AutomaticStyles, in_every_script, pt

_COLLAPSIBLE = re.compile(r"(?<![^ \n\t]) +")
_EMBEDDED = 'xlink:type="simple" xlink:show="embed" xlink:actuate="onLoad"'
_NAMED = {"code": "Source_20_Text", "placeholder": "Placeholder"}


class Spans:
    """Also gathers the pictures and formulas that the package has to hold."""

    def __init__(
        self, layout: el.Layout, styles: AutomaticStyles, note_body: Callable[[el.Footnote], str]
    ) -> None:
        self.pictures: dict[el.Bitmap, str] = {}
        self.formulas: list[tuple[el.Formula, float]] = []
        """Each with its font size."""
        self._layout, self.styles, self._note_body = layout, styles, note_body
        self._frames = count(1)
        self._after_space = True
        self._formats = {
            "bold": in_every_script("font-weight", "bold"),
            "italic": in_every_script("font-style", "italic"),
            "strike": 'style:text-line-through-style="solid"',
            "underline": UNDERLINED,
            "highlight": f'fo:background-color="{layout.template.colors.highlight}"',
            "subscript": 'style:text-position="sub 65%"',
            "superscript": 'style:text-position="super 65%"',
        }

    def write(self, inlines: list[el.Inline], role: str) -> str:
        self._after_space = True
        written = []
        for link, group in groupby(inlines, lambda each: getattr(each, "link", None)):
            spans = "".join(_HANDLERS[type(each)](self, each, role) for each in group)
            written.append(linked(link, spans, "Internet_20_link") if link else spans)
        return "".join(written)

    def _text(self, text: el.Text, role: str) -> str:
        xml = spaced(text.text, self._after_space)
        self._after_space = text.text.endswith((" ", "\t"))
        if not text.marks:
            return xml
        marks = sorted(text.marks)
        if direct := " ".join(self._formats[each] for each in marks if each not in _NAMED):
            xml = _span(self.styles.name("text", f"<style:text-properties {direct}/>"), xml)
        for each in marks:
            xml = _span(_NAMED[each], xml) if each in _NAMED else xml
        return xml

    def _line_break(self, line_break: el.LineBreak, role: str) -> str:
        self._after_space = True
        return "<text:line-break/>"

    def _picture(self, picture: el.Picture, role: str) -> str:
        bitmap = picture.bitmap
        path = self.pictures.setdefault(bitmap, f"Pictures/{len(self.pictures) + 1}.{bitmap.kind}")
        size = f' svg:width="{pt(picture.width)}" svg:height="{pt(picture.height)}"'
        image = f'<draw:image xlink:href="{path}" {_EMBEDDED}/>'
        return self._frame("Graphics", size, image, picture.alt)

    def _formula(self, formula: el.Formula, role: str) -> str:
        self.formulas.append((formula, self._layout.styles[role].size))
        embedded = f'<draw:object xlink:href="./Object {len(self.formulas)}" {_EMBEDDED}/>'
        return self._frame("Formula", "", embedded, formula.latex)

    def _frame(self, parent: str, size: str, content: str, description: str) -> str:
        self._after_space = False
        style = self.styles.name("graphic", "", parent)
        return (
            f'<draw:frame draw:style-name="{style}" draw:name="{parent} {next(self._frames)}" '
            f'text:anchor-type="as-char"{size}>{content}<svg:desc>{escape(description)}</svg:desc>'
            "</draw:frame>"
        )

    def _note_call(self, call: el.NoteCall, role: str) -> str:
        number = call.number
        body = self._note_body(self._layout.footnotes[number]) if call.first else ""
        self._after_space = False
        if call.first:
            return (
                f'<text:note text:id="note{number}" text:note-class="footnote"><text:note-citation>'
                f"{number}</text:note-citation><text:note-body>{body}</text:note-body></text:note>"
            )
        reference = (
            '<text:note-ref text:note-class="footnote" text:reference-format="text" '
            f'text:ref-name="note{number}">{number}</text:note-ref>'
        )
        return _span("Footnote_20_anchor", reference)

    def _page_number(self, page: el.PageNumber, role: str) -> str:
        self._after_space = False
        if page.total:
            return "<text:page-count>1</text:page-count>"
        return '<text:page-number text:select-page="current">1</text:page-number>'


def spaced(text: str, after_space: bool = True) -> str:
    """Text with its spaces, tabs and line ends, which would otherwise collapse into one space."""
    kept = " " if text.startswith(" ") and not after_space else ""
    xml = escape(text[len(kept) :])
    if xml.startswith(" ") or "  " in xml or not xml.isprintable():
        xml = _COLLAPSIBLE.sub(lambda found: f'<text:s text:c="{len(found[0])}"/>', xml)
    return kept + xml.replace("\t", "<text:tab/>").replace("\n", "<text:line-break/>")


def linked(link: str, content: str, style: str) -> str:
    if not (link.startswith(("#", "/")) or urlsplit(link).scheme):
        link = f"../{link}"  # A relative address starts from inside the package.
    styled = f' text:style-name="{style}" text:visited-style-name="{style}"'
    return f'<text:a xlink:type="simple" xlink:href="{attribute(link)}"{styled}>{content}</text:a>'


def bookmark(anchor: str | None) -> str:
    return f'<text:bookmark text:name="{anchor}"/>' if anchor else ""


def code_spans(tokens: list[el.Token]) -> str:
    return "".join(
        _span(f"Code_20_{role.title()}", spaced(text)) if role else spaced(text)
        for text, role in tokens
    )


def _span(style: str, content: str) -> str:
    return f'<text:span text:style-name="{style}">{content}</text:span>'


_HANDLERS: Handlers[type, str] = handler_table(
    el.INLINE_TYPES,
    {
        el.Text: Spans._text,
        el.LineBreak: Spans._line_break,
        el.Picture: Spans._picture,
        el.Formula: Spans._formula,
        el.Anchor: lambda spans, anchor, role: bookmark(anchor.name),
        el.NoteCall: Spans._note_call,
        el.PageNumber: Spans._page_number,
    },
)
