"""A document with what its template prints, said in Markdown's own blocks and no front matter."""

from collections.abc import Iterable, Mapping

from coscribe_document.slugs import slugs
from coscribe_document.tree import EMPTY_DOCUMENT, Mark, Node, mark, node, text
from coscribe_exporters.applied_template import AppliedTemplate
from coscribe_exporters.fields import fields_of
from coscribe_exporters.layout.language import labels_for, language_of
from coscribe_exporters.layout.letter import dateline, subject_label
from coscribe_exporters.layout.outline import Outline
from coscribe_exporters.notices import Notices


def finished(tree: Node, applied: AppliedTemplate, notices: Notices) -> Node:
    template, is_letter = applied.template, applied.template.form == "letter"
    language, region = language_of(tree, template.language or applied.text("lang"), notices)
    stated = (is_letter and applied.text("subject")) or applied.text("title")
    outline = Outline(tree, stated, template.headings.numbered, notices)
    labels = [each.label for each in outline.entries]
    links = {
        entry.anchor: mark("link", href=f"#{slug}")
        for entry, slug in zip(outline.entries, slugs(labels), strict=True)
    }
    body = [each for each in _numbered(tree, outline, links).content if each.type != "frontMatter"]
    title = _paragraphs([stated])
    if outline.entries and outline.entries[0].rank < 0 and (stated or not is_letter):
        at = next((n for n, each in enumerate(body) if each.type == "heading"), None)
        title = [] if at is None else [body.pop(at)]
    logo = node("image", src=template.logo.image, alt="Logo")
    opening = [node("paragraph", [logo])] * bool(template.logo.image)
    if is_letter:
        opening += _paragraphs(applied.lines("sender"), applied.lines("recipient"))
        opening += _paragraphs(
            [dateline(applied.text("place"), applied.text("date"), language, region)]
        )
        subject = text(subject_label(stated, language) + stated, [mark("bold")])
        opening += [node("paragraph", [subject])] * bool(stated)
        body += _paragraphs(applied.lines("signature"))
    else:
        opening += [node("heading", each.content, level=1) for each in title]
        opening += _under_the_title(applied, language)
    blocks = opening + body
    asked = [n for n, each in enumerate(blocks) if each.type == "tableOfContents"]
    if asked or template.contents.show:
        at = asked[0] if asked else len(opening)
        blocks[at : at + bool(asked)] = _contents(outline, links, template.contents.depth, language)
    return node("doc", blocks or EMPTY_DOCUMENT.content)


def _numbered(parent: Node, outline: Outline, links: Mapping[str, Mark]) -> Node:
    """A number changes a heading's address, so links to it follow."""
    if parent.type == "footnoteDefinition":
        return parent
    number = outline.next_entry().number if parent.type == "heading" else ""
    inside = [_numbered(each, outline, links) for each in parent.content]

    def followed(each: Mark) -> Mark:
        href = each.attrs["href"] if each.type == "link" else ""
        return links.get(outline.anchor_for(href[1:]) or "", each) if href[:1] == "#" else each

    parent = parent.with_marks(list(map(followed, parent.marks)))
    return parent.with_content([text(f"{number} ")] * bool(number) + inside)


def _under_the_title(applied: AppliedTemplate, language: str) -> list[Node]:
    filled = [each for each in fields_of(applied.template, language) if applied.text(each.key)]
    named = [each.key for each in filled if each.place in ("title", "cover")]
    byline = " · ".join(applied.text(key) for key in named if key not in ("title", "subtitle"))
    sheet = [
        node("paragraph", [text(each.label, [mark("bold")]), text(f" {applied.text(each.key)}")])
        for each in filled
        if each.place == "sheet"
    ]
    blocks = _paragraphs([applied.text("subtitle")] * ("subtitle" in named), [byline])
    return blocks + [node("bulletList", (node("listItem", [row]) for row in sheet))] * bool(sheet)


def _contents(outline: Outline, links: Mapping[str, Mark], depth: int, language: str) -> list[Node]:
    lines: list[Node] = []
    for entry in outline.entries:
        if 0 <= entry.rank < depth:
            link = text(entry.label, [links[entry.anchor]])
            lines += [node("hardBreak"), text("\u2003" * entry.rank), link]
    title = text(labels_for(language)["contents"], [mark("bold")])
    return [node("paragraph", [title, *lines])] if lines else []


def _paragraphs(*each: Iterable[str]) -> list[Node]:
    """One for each set of lines that is not empty."""
    broken = (
        [part for line in lines if line for part in (node("hardBreak"), text(line))]
        for lines in each
    )
    return [node("paragraph", inlines[1:]) for inlines in broken if inlines]
