"""Export: a tree and a template in, a file and its notices out."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from importlib import import_module
from types import MappingProxyType
from typing import NamedTuple

from coscribe_document.errors import Notice
from coscribe_document.tree import Node, check
from coscribe_exporters.applied_template import applied_template, own_logo, split_overrides
from coscribe_exporters.errors import UnknownFormat
from coscribe_exporters.fields import fields_of
from coscribe_exporters.layout.document import lay_out
from coscribe_exporters.layout.elements import Layout
from coscribe_exporters.layout.raw_html import html_image_sources
from coscribe_exporters.notices import Notices, excerpt
from coscribe_exporters.template import Template


class Exported(NamedTuple):
    data: bytes
    notices: list[Notice]


@dataclass(frozen=True, slots=True)
class Format:
    media_type: str
    writer: str | None
    """The module whose `write(layout, notices)` prints it; None for Markdown, which is the tree."""


FORMATS: Mapping[str, Format] = {
    "pdf": Format("application/pdf", "coscribe_exporters.pdf.writer"),
    "docx": Format(
        "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
        "coscribe_exporters.docx.writer",
    ),
    "odt": Format("application/vnd.oasis.opendocument.text", "coscribe_exporters.odt.writer"),
    "md": Format("text/markdown; charset=utf-8", None),
    "html": Format("text/html; charset=utf-8", "coscribe_exporters.html.writer"),
}
"""By file extension."""


def export(
    tree: Node,
    format: str,
    *,
    template: Template | None = None,
    overrides: Mapping[str, str] = MappingProxyType({}),
    images: Mapping[str, bytes] = MappingProxyType({}),
    source: str | None = None,
    name: str = "",
) -> Exported:
    """Print `tree`, opening no path and no URL.

    `images` maps each `src`, as written, to its bytes. `source` is the Markdown that the tree was
    read from. `name` titles the file when the document has no title.
    """
    if format not in FORMATS:
        raise UnknownFormat.untranslated(
            f"There is no format called {format!r:.40}: choose among {', '.join(FORMATS)}."
        )
    check(tree)
    notices = Notices()
    if writer := FORMATS[format].writer:
        applied = applied_template(tree, template, overrides)
        printed = {"lang", "title", *(each.key for each in fields_of(applied.template, "en"))}
        for key in sorted(split_overrides(overrides)[1].keys() - printed):
            notices.add(
                "unused_field", 'This template prints no field called "{name}".', name=excerpt(key)
            )
        layout = lay_out(tree, applied, images, name, notices)
        if layout.template.stylesheet and format == "pdf":
            writer = "coscribe_exporters.html.printing"
        elif layout.template.stylesheet and format != "html":
            notices.add(
                "unused_stylesheet",
                "A stylesheet shapes PDF and HTML alone, so {format} is without it.",
                format=format.upper(),
            )
        write: Callable[[Layout, Notices], bytes] = import_module(writer).write
        data = write(layout, notices)
    else:
        from coscribe_exporters.markdown import write_source

        data = write_source(tree, template, overrides, source, notices)
    return Exported(data, notices.all())


def image_sources(tree: Node) -> set[str]:
    """The `src` of every image whose bytes `export` wants, its own logo and raw HTML included.

    A `data:` URI carries its own bytes, and is left out.
    """
    sources = {own_logo(tree)}
    for each in tree.walk():
        if each.type == "image":
            sources.add(each.attrs["src"])
        elif each.type in ("htmlBlock", "htmlInline"):
            sources.update(html_image_sources(each.attrs.get("html") or each.plain_text()))
    return {src for src in sources if src and src[:5].lower() != "data:"}
