"""Put the parts of a Word document together."""

from collections.abc import Iterator
from io import BytesIO
from itertools import count

from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.package import OpcPackage
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml.ns import nsmap

from coscribe_exporters.docx.blocks import Blocks
from coscribe_exporters.docx.numbering import Numbering
from coscribe_exporters.docx.runs import TAB, Runs
from coscribe_exporters.docx.styles import STYLE_IDS, font_table_xml, styles_xml
from coscribe_exporters.docx.units import twips
from coscribe_exporters.layout.elements import Bitmap, Block, Contents, Layout, Running
from coscribe_exporters.markup import xml_part
from coscribe_exporters.notices import Notices

_NAMESPACES = {prefix: nsmap[prefix] for prefix in ("w", "r", "m", "wp", "a", "pic")}
_PARTS = {
    "document": ("w:document", CONTENT_TYPE.WML_DOCUMENT_MAIN, RELATIONSHIP_TYPE.OFFICE_DOCUMENT),
    "styles": ("w:styles", CONTENT_TYPE.WML_STYLES, RELATIONSHIP_TYPE.STYLES),
    "numbering": ("w:numbering", CONTENT_TYPE.WML_NUMBERING, RELATIONSHIP_TYPE.NUMBERING),
    "footnotes": ("w:footnotes", CONTENT_TYPE.WML_FOOTNOTES, RELATIONSHIP_TYPE.FOOTNOTES),
    "settings": ("w:settings", CONTENT_TYPE.WML_SETTINGS, RELATIONSHIP_TYPE.SETTINGS),
    "fontTable": ("w:fonts", CONTENT_TYPE.WML_FONT_TABLE, RELATIONSHIP_TYPE.FONT_TABLE),
    "header": ("w:hdr", CONTENT_TYPE.WML_HEADER, RELATIONSHIP_TYPE.HEADER),
    "footer": ("w:ftr", CONTENT_TYPE.WML_FOOTER, RELATIONSHIP_TYPE.FOOTER),
}
_SEPARATORS = {-1: "separator", 0: "continuationSeparator"}
_MAX_PROPERTY_CHARACTERS = 255


def write(layout: Layout, notices: Notices) -> bytes:
    identifiers, numbering = count(1), Numbering(layout)
    runs = {name: Runs(layout, identifiers) for name in ("document", "footnotes")}
    body = Blocks(layout, runs["document"], numbering).story(layout.blocks)
    contents = {
        "document": body,
        "footnotes": _footnotes(layout, Blocks(layout, runs["footnotes"], numbering)),
        "numbering": numbering.xml(),
        "styles": styles_xml(layout),
        "fontTable": font_table_xml(layout),
        "settings": _settings(layout),
    }
    references = ""
    for name, kind, running in _margins(layout):
        role, runs[name] = name[:-1], Runs(layout, identifiers)
        logo: list[Block] = [running.logo] if running.logo and role == "header" else []
        line = TAB.join(runs[name].write(part, role) for part in getattr(running, role))
        contents[name] = (
            Blocks(layout, runs[name], numbering).story(logo)
            + f'<w:p><w:pPr><w:pStyle w:val="{STYLE_IDS[role]}"/></w:pPr>{line}</w:p>'
        )
        references += f'<w:{role}Reference w:type="{kind}" r:id="{name}"/>'
    contents["document"] = f"<w:body>{body}{_section(layout, references)}</w:body>"
    package = _package(contents, runs)
    properties = package.core_properties
    properties.title = layout.title[:_MAX_PROPERTY_CHARACTERS]
    properties.author = properties.last_modified_by = layout.author[:_MAX_PROPERTY_CHARACTERS]
    properties.language = layout.language_tag
    package.save(file := BytesIO())
    return file.getvalue()


def _package(contents: dict[str, str], runs: dict[str, Runs]) -> OpcPackage:
    package, parts = OpcPackage(), {}
    for name, content in contents.items():
        root, content_type, relationship = _PARTS[name.rstrip("12")]
        xml = xml_part(root, _NAMESPACES, content).encode()
        parts[name] = Part(PackURI(f"/word/{name}.xml"), content_type, xml)
        owner = package if name == "document" else parts["document"]
        owner.rels.add_relationship(relationship, parts[name], name)
    images: dict[Bitmap, Part] = {}
    # Identifiers are given here because `relate_to` searches every relationship for each new one.
    for name, each in runs.items():
        relate = parts[name].rels.add_relationship
        for target, identifier in each.relationships.items():
            if isinstance(target, str):
                relate(RELATIONSHIP_TYPE.HYPERLINK, target, identifier, is_external=True)
                continue
            path = PackURI(f"/word/media/image{len(images) + 1}.{target.kind}")
            image = images.setdefault(target, Part(path, f"image/{target.kind}", target.data))
            relate(RELATIONSHIP_TYPE.IMAGE, image, identifier)
    return package


def _margins(layout: Layout) -> Iterator[tuple[str, str, Running]]:
    """The name, the kind and the content of each header and footer."""
    usual, first = layout.running, layout.first_running
    for role, shown in (("header", usual.header or usual.logo), ("footer", usual.footer)):
        if shown:
            yield f"{role}1", "default", usual
            if first:
                yield f"{role}2", "first", first


def _section(layout: Layout, references: str) -> str:
    sheet = layout.sheet
    first_differs = "<w:titlePg/>" if layout.first_running else ""
    return (
        f'<w:sectPr>{references}<w:pgSz w:w="{twips(sheet.width)}" w:h="{twips(sheet.height)}" '
        f'w:orient="{layout.template.page.orientation}"/><w:pgMar w:top="{twips(sheet.top)}" '
        f'w:right="{twips(sheet.right)}" w:bottom="{twips(sheet.bottom)}" '
        f'w:left="{twips(sheet.left)}" w:header="{twips(sheet.header_distance)}" '
        f'w:footer="{twips(sheet.footer_distance)}" w:gutter="0"/>{first_differs}</w:sectPr>'
    )


def _footnotes(layout: Layout, blocks: Blocks) -> str:
    separators = (
        f'<w:footnote w:type="{kind}" w:id="{number}">'
        f"<w:p><w:r><w:{kind}/></w:r></w:p></w:footnote>"
        for number, kind in _SEPARATORS.items()
    )
    notes = (
        f'<w:footnote w:id="{number}">{blocks.footnote(note)}</w:footnote>'
        for number, note in layout.footnotes.items()
    )
    return "".join([*separators, *notes])


def _settings(layout: Layout) -> str:
    # The stored page numbers are worked out with Arial, which may not be what Word prints with.
    has_contents = any(isinstance(block, Contents) for block in layout.blocks)
    separators = "".join(f'<w:footnote w:id="{number}"/>' for number in _SEPARATORS)
    return (
        '<w:updateFields w:val="true"/>'
        * has_contents
        + f"<w:footnotePr>{separators}</w:footnotePr><w:compat><w:doNotExpandShiftReturn/>"
        '<w:compatSetting w:name="compatibilityMode" '
        'w:uri="http://schemas.microsoft.com/office/word" w:val="15"/></w:compat>'
    )
