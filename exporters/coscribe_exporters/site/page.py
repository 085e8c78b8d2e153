"""One document as a page: its text in its template's look, and none of its properties."""

from collections.abc import Mapping
from typing import NamedTuple

from coscribe_document.errors import Notice
from coscribe_document.slugs import slugs
from coscribe_document.tree import Node, check, node
from coscribe_exporters.applied_template import AppliedTemplate, applied_template
from coscribe_exporters.errors import BadTemplate
from coscribe_exporters.export import image_sources
from coscribe_exporters.html.stylesheet import safe_in_html, stylesheet
from coscribe_exporters.layout import elements as el
from coscribe_exporters.layout.document import lay_out
from coscribe_exporters.layout.language import labels_for
from coscribe_exporters.layout.outline import Outline
from coscribe_exporters.notices import Notices, excerpt
from coscribe_exporters.site.body import Link, PageBlocks, PageInlines, Section
from coscribe_exporters.site.links import without_addresses
from coscribe_exporters.site.words import WORDS, Language
from coscribe_exporters.template import load_template

EMPTY = node("doc", [])
_LISTED_RANKS = (0, 1)


class Page(NamedTuple):
    """A page before it is put in its site. `logo` and `body` have the holes of `body.py`."""

    language: str
    stylesheet: str
    own_stylesheet: str
    """The CSS that the template's writer typed."""
    logo: str
    body: str
    is_titled: bool
    """Its body has a heading that serves as its title."""
    first_heading: str
    """The text of the heading that the body starts with, if it starts with one."""
    outline: list[el.Entry]
    """The headings to list beside it. There are none if it has a table of contents."""
    links: list[Link]
    images: dict[str, bytes]
    """The images that it shows, by file name."""
    sections: list[Section]
    notices: list[Notice]


def render_page(tree: Node, images: Mapping[str, bytes], language: Language) -> Page:
    """Lays a document out for a site in that language. `images` holds the bytes of each `src`."""
    check(tree)
    notices = Notices()
    applied = _without_fields(_applied(tree, notices))
    shown = _public(tree)
    layout = lay_out(shown, applied, images, "", notices)
    numbered = applied.template.headings.numbered
    entries = Outline(shown, applied.text("title"), numbered, notices).entries
    readable = slugs([entry.text for entry in entries])
    anchors = {entry.anchor: next(readable) or entry.anchor for entry in entries}

    labels = labels_for(layout.language)
    addressed = {labels["image"].format(excerpt(src)) for src in image_sources(shown)}
    inlines = PageInlines(anchors, WORDS[language], addressed, labels["undescribed"])
    writer = PageBlocks(layout, inlines, anchors)
    logos = [block for block in layout.blocks if _role(block) == "logo"]
    blocks = [block for block in layout.blocks if _role(block) != "logo"]
    logo = writer.write(logos)
    body = writer.write(blocks) + _footnotes(layout, writer, WORDS[language])

    first = blocks[0] if blocks else None
    has_contents = any(isinstance(block, el.Contents) for block in blocks)
    listed = [] if has_contents else [entry for entry in entries if entry.rank in _LISTED_RANKS]
    return Page(
        language=layout.language,
        stylesheet=stylesheet(layout, "browser"),
        own_stylesheet=safe_in_html(
            notices.printable(applied.template.stylesheet.replace("\f", " "))
        ),
        logo=logo,
        body=body,
        is_titled=bool(applied.text("title")) or any(entry.rank < 0 for entry in entries),
        first_heading=first.entry.text if isinstance(first, el.Heading) else "",
        outline=[writer.renamed(entry) for entry in listed if entry.text],
        links=inlines.links,
        images=inlines.images,
        sections=writer.sections(),
        notices=notices.all(),
    )


def _applied(tree: Node, notices: Notices) -> AppliedTemplate:
    """Returns the document's template, or the default one while a mistake in it is being typed."""
    try:
        return applied_template(tree, None, {})
    except BadTemplate as error:
        notices.add_explained(error.code, error.explanation)
        return applied_template(EMPTY, None, {})


def _without_fields(applied: AppliedTemplate) -> AppliedTemplate:
    """Keeps the title and the language, and drops the parts of the template that show fields."""
    template = applied.template
    usual = load_template("default")
    subject = applied.text("subject") if template.form == "letter" else ""
    parts = {name: getattr(usual, name) for name in ("form", "cover", "sheet", "header", "footer")}
    parts["logo"] = template.logo.model_copy(update={"pages": "first"})
    title = without_addresses(applied.text("title") or subject)
    values = {"title": title, "lang": applied.text("lang")}
    return AppliedTemplate(template.model_copy(update=parts), values)


def _public(parent: Node, in_heading: bool = False) -> Node:
    """Drops front matter wherever it stands, and the ids in headings, which anchors repeat."""
    if parent.type == "text":
        return parent._replace(text=without_addresses(parent.text)) if in_heading else parent
    in_heading = in_heading or parent.type == "heading"
    kept = (_public(child, in_heading) for child in parent.content if child.type != "frontMatter")
    return parent._replace(content=tuple(kept))


def _role(block: el.Block) -> str:
    return block.role if isinstance(block, el.Paragraph) else ""


def _footnotes(layout: el.Layout, writer: PageBlocks, words: Mapping[str, str]) -> str:
    items = []
    for number, note in sorted(layout.footnotes.items()):
        writer.start_section(f"note.{number}", "")
        back = (
            f'<a href="#call.{number}" role="doc-backlink" '
            f'aria-label="{words["back_to_text"]}">↑</a>'
        )
        text = writer.write([note.lead, *note.rest])
        items.append(f'<li id="note.{number}" value="{number}">{back}{text}</li>')
    return f'<ol class="notes">{"".join(items)}</ol>' if items else ""
