"""Inline elements as runs."""

import re
from collections.abc import Iterator
from itertools import groupby

from coscribe_exporters.docx.formulas import office_math
from coscribe_exporters.docx.units import emus, shading
from coscribe_exporters.handlers import handler_table
from coscribe_exporters.layout import elements as el
from coscribe_exporters.layout.direction import RIGHT_TO_LEFT
from coscribe_exporters.markup import attribute, escape

_PICTURE = "http://schemas.openxmlformats.org/drawingml/2006/picture"
_NOTE_STYLE = '<w:rPr><w:rStyle w:val="FootnoteReference"/></w:rPr>'
NOTE_NUMBER = (
    f'<w:r>{_NOTE_STYLE}<w:footnoteRef/></w:r><w:r><w:t xml:space="preserve"> </w:t></w:r>'
)
TAB = "<w:r><w:tab/></w:r>"
_LEFT_TO_RIGHT = re.compile(
    "([A-Za-zÀ-\u058f](?:[^\u0590-\u08ff\ufb1d-\ufefc]*[\\dA-Za-zÀ-\u058f])?)"
)
_RIGHT_TO_LEFT = re.compile(f"({RIGHT_TO_LEFT.pattern}+(?:[ ,]+{RIGHT_TO_LEFT.pattern}+)*)")


class Runs:
    """The runs of one part of the file, and the links and images that they refer to."""

    def __init__(self, layout: el.Layout, identifiers: Iterator[int]) -> None:
        self.relationships: dict[str | el.Bitmap, str] = {}
        self._layout = layout
        self._identifiers = identifiers
        self._role = "body"
        self._rtl = False
        self._properties: dict[tuple[frozenset[str], bool, str], str] = {}

    def write(self, inlines: list[el.Inline], role: str, rtl: bool = False) -> str:
        self._role, self._rtl = role, rtl
        written = []
        for link, group in groupby(inlines, lambda each: getattr(each, "link", None)):
            runs = "".join(_HANDLERS[type(each)](self, each) for each in group)
            written.append(self.linked(link, runs) if link else runs)
        return "".join(written)

    def linked(self, link: str, runs: str) -> str:
        target = f'w:anchor="{link[1:]}"' if link[0] == "#" else f'r:id="{self._relate(link)}"'
        return f"<w:hyperlink {target}>{runs}</w:hyperlink>"

    def bookmarked(self, name: str, runs: str) -> str:
        number = next(self._identifiers)
        return (
            f'<w:bookmarkStart w:id="{number}" w:name="{name}"/>{runs}'
            f'<w:bookmarkEnd w:id="{number}"/>'
        )

    def _relate(self, target: str | el.Bitmap) -> str:
        return self.relationships.setdefault(target, f"rId{len(self.relationships) + 100}")

    def _text(self, text: el.Text) -> str:
        key = (text.marks, bool(text.link), self._role)
        if key not in self._properties:
            self._properties[key] = self._run_properties(text.marks, bool(text.link))
        properties = self._properties[key]
        if not self._rtl and (text.text.isascii() or not RIGHT_TO_LEFT.search(text.text)):
            return text_run(text.text, properties)
        # Word takes the direction of a run from its properties, not from its letters.
        turned = f"{properties.removesuffix('</w:rPr>') or '<w:rPr>'}<w:rtl/></w:rPr>"
        pieces = (_LEFT_TO_RIGHT if self._rtl else _RIGHT_TO_LEFT).split(text.text)
        return "".join(
            text_run(piece, properties if index % 2 == self._rtl else turned)
            for index, piece in enumerate(pieces)
            if piece
        )

    def _run_properties(self, marks: frozenset[str], link: bool) -> str:
        styles, colors = self._layout.styles, self._layout.template.colors
        named = "VerbatimChar" if "code" in marks else "Hyperlink" if link else "PlaceholderText"
        size = round(2 * styles[self._role].size * styles["code"].size / styles["body"].size)
        # A run has one named style, so linked code is coloured directly. Order is the schema's.
        linked_code = link and "code" in marks
        settings = (
            (link or marks & {"code", "placeholder"}, f'<w:rStyle w:val="{named}"/>'),
            ("bold" in marks, "<w:b/><w:bCs/>"),
            ("italic" in marks or (link and "placeholder" in marks), "<w:i/><w:iCs/>"),
            ("strike" in marks, "<w:strike/>"),
            (linked_code, f'<w:color w:val="{colors.links[1:]}"/>'),
            ("code" in marks, f'<w:sz w:val="{size}"/>'),
            ("underline" in marks or linked_code, '<w:u w:val="single"/>'),
            ("highlight" in marks, shading(colors.highlight)),
            ("subscript" in marks, '<w:vertAlign w:val="subscript"/>'),
            ("superscript" in marks, '<w:vertAlign w:val="superscript"/>'),
        )
        properties = "".join(xml for applies, xml in settings if applies)
        return properties and f"<w:rPr>{properties}</w:rPr>"

    def _picture(self, picture: el.Picture) -> str:
        number = next(self._identifiers)
        size = f'cx="{emus(picture.width)}" cy="{emus(picture.height)}"'
        named = f'id="{number}" name="Picture {number}" descr="{attribute(picture.alt)}"'
        return (
            '<w:r><w:drawing><wp:inline distT="0" distB="0" distL="0" distR="0">'
            f"<wp:extent {size}/><wp:docPr {named}/>"
            f'<a:graphic><a:graphicData uri="{_PICTURE}"><pic:pic>'
            f"<pic:nvPicPr><pic:cNvPr {named}/><pic:cNvPicPr/></pic:nvPicPr>"
            f'<pic:blipFill><a:blip r:embed="{self._relate(picture.bitmap)}"/>'
            "<a:stretch><a:fillRect/></a:stretch></pic:blipFill>"
            f'<pic:spPr><a:xfrm><a:off x="0" y="0"/><a:ext {size}/></a:xfrm>'
            '<a:prstGeom prst="rect"><a:avLst/></a:prstGeom></pic:spPr>'
            "</pic:pic></a:graphicData></a:graphic></wp:inline></w:drawing></w:r>"
        )

    def _note_call(self, call: el.NoteCall) -> str:
        name = f"_RefNote{call.number}"
        if not call.first:
            return field(rf"NOTEREF {name} \f \h", str(call.number), _NOTE_STYLE)
        reference = f'<w:r>{_NOTE_STYLE}<w:footnoteReference w:id="{call.number}"/></w:r>'
        return self.bookmarked(name, reference)


def text_run(text: str, properties: str = "") -> str:
    opening = '<w:t xml:space="preserve">'
    content = escape(text).replace("\t", f"</w:t><w:tab/>{opening}")
    content = content.replace("\n", f"</w:t><w:br/>{opening}")
    return f"<w:r>{properties}{opening}{content}</w:t></w:r>"


def field_start(instruction: str, properties: str = "") -> str:
    return (
        f'<w:r>{properties}<w:fldChar w:fldCharType="begin"/></w:r>'
        f'<w:r>{properties}<w:instrText xml:space="preserve"> {instruction} </w:instrText></w:r>'
        f'<w:r>{properties}<w:fldChar w:fldCharType="separate"/></w:r>'
    )


FIELD_END = '<w:r><w:fldChar w:fldCharType="end"/></w:r>'


def field(instruction: str, shown: str, properties: str = "") -> str:
    return field_start(instruction, properties) + text_run(shown, properties) + FIELD_END


_HANDLERS = handler_table(
    el.INLINE_TYPES,
    {
        el.Text: Runs._text,
        el.LineBreak: lambda runs, _: "<w:r><w:br/></w:r>",
        el.Picture: Runs._picture,
        el.Formula: lambda runs, formula: office_math(formula),
        el.Anchor: lambda runs, anchor: runs.bookmarked(anchor.name, ""),
        el.NoteCall: Runs._note_call,
        el.PageNumber: lambda runs, page: field("NUMPAGES" if page.total else "PAGE", "1"),
    },
)
