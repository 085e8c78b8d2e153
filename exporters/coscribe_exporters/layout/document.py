"""The whole document: its page, its title block, its header and footer, and its body."""

from collections.abc import Mapping
from dataclasses import replace

from coscribe_document.front_matter import MAX_TITLE_CHARACTERS, title_of
from coscribe_document.tree import Node
from coscribe_exporters.applied_template import AppliedTemplate
from coscribe_exporters.layout import elements as el
from coscribe_exporters.layout.blocks import BlockLayout
from coscribe_exporters.layout.elements import Block, Paragraph
from coscribe_exporters.layout.language import labels_for, language_of
from coscribe_exporters.layout.letter import letter_head, signature
from coscribe_exporters.layout.opening import (
    Opening,
    cover,
    header_sheet,
    logo_paragraph,
    title_block,
)
from coscribe_exporters.layout.outline import Outline
from coscribe_exporters.layout.pictures import Pictures
from coscribe_exporters.layout.running import running_line, without_page_numbers
from coscribe_exporters.layout.styles import styles_of
from coscribe_exporters.notices import Notices
from coscribe_exporters.parameters import POINTS_PER_MM, RunningLine
from coscribe_exporters.template import Template

_MAX_LOGO_HEIGHT = {"first": 45 * POINTS_PER_MM, "all": 22 * POINTS_PER_MM}
"""A header with its logo ends above the window of an envelope."""


def lay_out(
    tree: Node, applied: AppliedTemplate, images: Mapping[str, bytes], name: str, notices: Notices
) -> el.Layout:
    template, sheet, styles = (
        applied.template,
        _sheet(applied.template),
        styles_of(applied.template),
    )

    def field(key: str) -> str:
        return notices.printable(applied.text(key))

    language, region = language_of(tree, template.language or field("lang"), notices)
    labels, is_letter = labels_for(language), template.form == "letter"
    stated = (is_letter and field("subject")) or field("title")
    title = field("title") or stated or notices.printable(title_of(tree.content) or name)
    fields = {key: applied.text(key) for key in applied.values} | {"title": title}

    def running(*lines: RunningLine) -> el.Running:
        top, foot = (running_line(each, fields, labels["page_of_pages"], notices) for each in lines)
        return el.Running(top, foot, header_logo)

    logo = _logo(template, sheet, images, field("organisation") or "Logo", notices)
    above = [logo_paragraph(logo, logo.width, logo.height, template.logo.align)] if logo else []
    header_logo = above[0] if above and template.logo.pages == "all" else None
    usual, first = running(template.header, template.footer), None
    if logo and header_logo:
        header_logo = usual.logo = replace(header_logo, after=4)
        needed = el.MAX_HEADER_DISTANCE + logo.height + styles["header"].line_height + 16
        sheet = replace(sheet, top=max(sheet.top, round(needed)))

    outline = Outline(tree, stated, template.headings.numbered, notices)
    layout = BlockLayout(tree, template, sheet, outline, images, labels, notices)
    body = layout.body(_printed_nodes(tree, applied, notices))
    opening = Opening(applied, sheet, styles, language, region, notices)
    contents = layout.contents() if template.contents.show else []
    if is_letter:
        blocks = letter_head(opening, body, None if header_logo else logo) + contents
        first = running(*map(without_page_numbers, (template.header, template.footer)))
    elif template.cover.show and (blocks := cover(opening, body, title, above)):
        blocks += [*header_sheet(opening), *contents, *([el.PageBreak()] if contents else [])]
        first = el.Running([], [])
        while body and _is_blank(body[0]):
            del body[0]
    else:
        blocks = [] if header_logo else [*above]
        blocks += title_block(opening, body, outline.repeats_title)
        blocks += header_sheet(opening) + contents
    blocks += body
    while blocks and _is_blank(blocks[-1]):
        blocks.pop()
    blocks += signature(opening) if is_letter else []
    return el.Layout(
        template=template,
        sheet=sheet,
        styles=styles,
        title=title[:MAX_TITLE_CHARACTERS],
        author=field("author"),
        language=language,
        region=region,
        running=usual,
        first_running=None if first == usual else first,
        blocks=blocks or [Paragraph([], "body")],
        footnotes=layout.footnotes.laid_out,
        top_level=outline.top_level,
    )


def _sheet(template: Template) -> el.Sheet:
    margins = {side: round(mm * POINTS_PER_MM, 1) for side, mm in template.margins}
    return el.Sheet(*template.page.size, **margins)


def _printed_nodes(tree: Node, applied: AppliedTemplate, notices: Notices) -> tuple[Node, ...]:
    nodes = tree.content
    if applied.fault:
        reason = replace(applied.fault, text=applied.fault.text.removesuffix("."))
        notices.add("bad_front_matter", "{reason}, so it is printed as text.", reason=reason)
    elif nodes and nodes[0].type == "frontMatter":
        return nodes[1:]
    return nodes


def _logo(
    template: Template, sheet: el.Sheet, images: Mapping[str, bytes], alt: str, notices: Notices
) -> el.Picture | None:
    tallest = min(_MAX_LOGO_HEIGHT[template.logo.pages], sheet.text_height / 5)
    pictures = Pictures(images, tallest, notices)
    bitmap = pictures.logo(template.logo.image) if template.logo.image else None
    wanted = template.logo.width * POINTS_PER_MM
    return pictures.fit(bitmap, wanted, sheet.text_width, alt) if bitmap else None


def _is_blank(block: Block) -> bool:
    return isinstance(block, el.PageBreak) or (isinstance(block, Paragraph) and not block.inlines)
