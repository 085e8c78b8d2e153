"""Put the parts of an OpenDocument text together."""

from io import BytesIO
from math import ceil

from odf import config, dc, meta, namespaces  # type: ignore[import-untyped]
from odf.opendocument import OpenDocument  # type: ignore[import-untyped]

from coscribe_exporters.layout.elements import Layout
from coscribe_exporters.markup import xml_part
from coscribe_exporters.notices import Notices
from coscribe_exporters.odt.blocks import Blocks
from coscribe_exporters.odt.formulas import mathml
from coscribe_exporters.odt.styles import STYLE_NAMES, AutomaticStyles, font_faces_xml, styles_xml

_VERSION = "1.3"
"""The first in which the first page can have a header of its own."""
_NAMESPACES = {
    prefix: getattr(namespaces, f"{prefix.upper()}NS")
    for prefix in ("office", "style", "text", "table", "draw", "fo", "svg", "xlink")
}
_SETTINGS = {
    "AddExternalLeading": "true",
    "AddParaLineSpacingToTableCells": "true",
    "AddParaSpacingToTableCells": "true",
    "AddParaTableSpacing": "false",
    "DoNotJustifyLinesWithManualBreak": "true",
    "MathBaselineAlignment": "true",
    "UseFormerLineSpacing": "false",
    "UseOldNumbering": "false",
}
"""Space and number as Word does. Left unsaid, several take their value of OpenOffice 1."""


class _Package(OpenDocument):  # type: ignore[misc]
    """An odfpy document whose two large parts are already written."""

    def __init__(self, kind: str, content: str, styles: str, settings: dict[str, str]) -> None:
        super().__init__(f"application/vnd.oasis.opendocument.{kind}")
        self._content, self._styles = content, _part("styles", styles)
        items = config.ConfigItemSet(name="ooo:configuration-settings")
        for name, value in settings.items():
            value_type = "short" if value.isdigit() else "boolean"
            items.addElement(config.ConfigItem(name=name, type=value_type, text=value))
        self.settings.addElement(items)

    def contentxml(self) -> bytes:
        return self._content.encode()

    def stylesxml(self) -> str:
        return self._styles

    def metaxml(self) -> str:
        return _with_version(super().metaxml())

    def settingsxml(self) -> str:
        # odfpy leaves out the prefix that the name of the settings uses.
        root = "<office:document-settings"
        xml = _with_version(super().settingsxml())
        return xml.replace(root, f'{root} xmlns:ooo="{namespaces.OOONS}"', "xmlns:ooo=" not in xml)

    def _saveXmlObjects(self, document: OpenDocument, folder: str) -> None:
        # The standard requires this attribute, which odfpy does not write.
        self.manifest.setAttrNS(namespaces.MANIFESTNS, "version", _VERSION)
        super()._saveXmlObjects(document, folder)


def write(layout: Layout, notices: Notices) -> bytes:
    blocks = Blocks(layout)
    body = f"<office:body><office:text>{blocks.story(layout.blocks)}</office:text></office:body>"
    automatic = f"<office:automatic-styles>{blocks.styles.xml()}</office:automatic-styles>"
    content = _part("content", font_faces_xml(layout) + automatic + body)
    # Each part has automatic styles of its own.
    blocks.styles = blocks.spans.styles = AutomaticStyles("M")
    styles = styles_xml(layout, _margins(layout, blocks), blocks.styles)
    package = _Package("text", content, styles, _SETTINGS)
    package.meta.addElement(dc.Title(text=layout.title))
    package.meta.addElement(dc.Language(text=layout.language_tag))
    if layout.author:
        package.meta.addElement(meta.InitialCreator(text=layout.author))
        package.meta.addElement(dc.Creator(text=layout.author))
    for bitmap, path in blocks.spans.pictures.items():
        package.addPicture(path, f"image/{bitmap.kind}", bitmap.data)
    for formula, size in blocks.spans.formulas:
        settings = {
            "BaseFontHeight": str(ceil(size)),
            "IsTextMode": str(not formula.display).lower(),
        }
        package.addObject(_Package("formula", mathml(formula), "", settings))
    package.write(file := BytesIO())
    return file.getvalue()


def _margins(layout: Layout, blocks: Blocks) -> str:
    usual, written = layout.running, []
    for role, shown in (("header", usual.header or usual.logo), ("footer", usual.footer)):
        for tag, running in ((role, usual), (f"{role}-first", layout.first_running)):
            if shown and running:
                logo = blocks.story([running.logo]) if running.logo and role == "header" else ""
                parts = (blocks.spans.write(part, role) for part in getattr(running, role))
                written.append(
                    f'<style:{tag}>{logo}<text:p text:style-name="{STYLE_NAMES[role]}">'
                    f"{'<text:tab/>'.join(parts)}</text:p></style:{tag}>"
                )
    return "".join(written)


def _with_version(xml: str) -> str:
    return xml.replace('office:version="1.2"', f'office:version="{_VERSION}"', 1)


def _part(name: str, content: str) -> str:
    return xml_part(
        f"office:document-{name}", _NAMESPACES, content, f' office:version="{_VERSION}"'
    )
