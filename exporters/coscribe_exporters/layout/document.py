"""The whole document: its page, its title block, its header and footer, and its body."""

import re
from collections.abc import Mapping

from coscribe_document.front_matter import MAX_TITLE_CHARACTERS, BadFrontMatter, title_of
from coscribe_document.tree import Node
from coscribe_exporters.layout import elements as el
from coscribe_exporters.layout.blocks import BlockLayout
from coscribe_exporters.layout.elements import Block, Inline, Paragraph, Text
from coscribe_exporters.layout.language import labels_for, language_of
from coscribe_exporters.layout.outline import Outline
from coscribe_exporters.look import Look
from coscribe_exporters.notices import Notices
from coscribe_exporters.parameters import POINTS_PER_MM, RunningLine
from coscribe_exporters.template import Template

_FIELD = re.compile(r"\{([\w-]+)\}")


def lay_out(
    tree: Node, look: Look, images: Mapping[str, bytes], name: str, notices: Notices
) -> el.Layout:
    template, sheet = look.template, _sheet(look.template)

    def field(key: str) -> str:
        return notices.printable(look.text(key))

    language, region = language_of(tree, template.language or field("lang"), notices)
    labels = labels_for(language)
    outline = Outline(tree, field("title"), template.headings.numbered, notices)
    layout = BlockLayout(tree, template, sheet, outline, images, labels, notices)
    nodes = tree.content
    if look.fault:
        notices.add(BadFrontMatter.code, f"{look.fault[:-1]}, so it is printed as text.")
    elif nodes and nodes[0].type == "frontMatter":
        nodes = nodes[1:]
    body = layout.body(nodes)
    opening = _take_title(body, field("title"), outline)
    if byline := " · ".join(filter(None, (field("author"), field("date")))):
        opening.append(Paragraph([Text(byline)], "byline"))
    if template.contents.show:
        opening += layout.contents()
    blocks = opening + body
    while blocks and _is_blank(blocks[-1]):
        blocks.pop()

    title = field("title") or notices.printable(title_of(tree.content) or name)
    title = title[:MAX_TITLE_CHARACTERS]
    fields = {key: look.text(key) for key in look.values} | {"title": title}
    return el.Layout(
        template=template,
        sheet=sheet,
        styles=layout.styles,
        title=title,
        author=field("author"),
        language=language,
        region=region,
        header=_running_line(template.header, fields, labels, notices),
        footer=_running_line(template.footer, fields, labels, notices),
        blocks=blocks or [Paragraph([], "body")],
        footnotes=layout.footnotes.laid_out,
        top_level=outline.top_level,
    )


def _sheet(template: Template) -> el.Sheet:
    margins = {side: round(mm * POINTS_PER_MM, 1) for side, mm in template.margins}
    return el.Sheet(*template.page.size, **margins)


def _take_title(body: list[Block], title: str, outline: Outline) -> list[Block]:
    """The title, printed once: a heading that opens the body and serves as one is moved here."""
    first = body[0] if body else None
    if isinstance(first, el.Heading) and first.entry.rank < 0:
        del body[0]
        return [Paragraph(first.inlines, "title", anchor=first.entry.anchor) if title else first]
    return [Paragraph([Text(title)], "title")] if title and not outline.repeats_title else []


def _is_blank(block: Block) -> bool:
    return isinstance(block, el.PageBreak) or (isinstance(block, Paragraph) and not block.inlines)


def _running_line(
    line: RunningLine, fields: Mapping[str, str], labels: Mapping[str, str], notices: Notices
) -> list[list[Inline]]:
    parts = []
    for written in (line.left, line.center, line.right):
        pieces = _FIELD.split(written.replace("{page_of_pages}", labels["page_of_pages"]))
        inlines: list[Inline] = []
        for index, piece in enumerate(pieces):
            if index % 2 and piece in ("page", "pages"):
                inlines.append(el.PageNumber(total=piece == "pages"))
            elif words := (fields.get(piece, "")[:MAX_TITLE_CHARACTERS] if index % 2 else piece):
                inlines.append(Text(re.sub(r"[\t\r\n]", " ", notices.printable(words))))
        parts.append(inlines)
    return parts if any(parts) else []
