"""Reads HTML forms back.

HTML becomes nodes only if writing those nodes gives the same tags again. Any other HTML
would lose something on the way, so these functions return None and it stays verbatim.
"""

import re
from dataclasses import dataclass, field
from html import unescape

from coscribe_document.errors import DocumentError
from coscribe_document.limits import MAX_DEPTH
from coscribe_document.markdown.html_tags import (
    FORMS,
    TAG,
    VOID,
    Tag,
    parse_tag,
    tag_mark,
    tag_node,
)
from coscribe_document.markdown.html_writer import (
    MARKDOWN_SIGNS,
    write_html_block,
    write_html_cell,
    write_inline_element,
)
from coscribe_document.markdown.nesting import flatten
from coscribe_document.markdown.shapes import EMPTY_PARAGRAPH
from coscribe_document.schema import SCHEMA
from coscribe_document.tree import Mark, Node, check, node, text

_SPACES = re.compile(r"[ \t\n]+")


def read_html_block(html: str) -> Node | None:
    blocks = _blocks(html)
    return blocks[0] if len(blocks) == 1 and _same(html, write_html_block(blocks[0])) else None


def read_html_cell(html: str) -> tuple[Node, ...] | None:
    if not html.startswith("<") or MARKDOWN_SIGNS.search(TAG.sub("", html)):
        return None
    blocks = _blocks(html)
    return blocks if blocks and _same(html, write_html_cell(blocks)) else None


def read_inline_element(html: str) -> Node | None:
    blocks = _blocks(html)
    if len(blocks) != 1 or blocks[0].type != "paragraph" or len(blocks[0].content) != 1:
        return None
    (inline,) = blocks[0].content
    if inline.type == "text" or (inline.type == "image" and not inline.attrs["width"]):
        return None
    return inline if _same(html, write_inline_element(inline)) else None


def _same(html: str, written: str) -> bool:
    return html == written or _tags(html) == _tags(written)


def _tags(html: str) -> list[Tag]:
    return [parse_tag(match) for match in TAG.finditer(html)]


def _blocks(html: str) -> tuple[Node, ...]:
    """Empty if the HTML has anything that is not in the schema."""
    builder, position = _Builder(), 0
    try:
        for match in TAG.finditer(html):
            builder.add_text(html[position : match.start()])
            builder.add_tag(parse_tag(match))
            position = match.end()
        builder.add_text(html[position:])
        return builder.finish()
    except (ValueError, DocumentError):
        return ()


@dataclass
class _Element:
    node: Node
    children: list[Node] = field(default_factory=list)
    inlines: list[Node] = field(default_factory=list)
    """Not yet in `children`. Their text is still as the HTML spells it."""

    def end_text(self) -> None:
        inlines, self.inlines = self.inlines, []
        for edge, trim in ((0, str.lstrip), (-1, str.rstrip)):
            if inlines and inlines[edge].type == "text" and not inlines[edge].marks:
                inlines[edge] = text(trim(inlines[edge].text, " \t\n"))
        decoded = [i._replace(text=unescape(_SPACES.sub(" ", i.text))) for i in inlines]
        paragraph = EMPTY_PARAGRAPH.with_content(decoded)
        if self.node.type in SCHEMA.textblock_types:
            self.children += paragraph.content
        elif paragraph.content:
            self.children.append(paragraph)

    def close(self) -> Node:
        shown = FORMS[self.node.type].shown
        if shown or self.node.type in SCHEMA.verbatim_types:
            value = unescape("".join(each.text for each in self.inlines))
            if shown:
                return self.node.with_attrs(**{shown: value})
            return self.node.with_content([text(value)])
        self.end_text()
        if not self.children and SCHEMA.nodes[self.node.type].holds == "block":
            self.children.append(EMPTY_PARAGRAPH)
        return self.node.with_content(self.children)


class _Builder:
    """Trusts the tags to be in order; comparing them with what we would write checks that."""

    def __init__(self) -> None:
        self._root = _Element(node("doc"))
        self._elements = [self._root]
        self._marks: list[Mark] = []
        self._open: list[Mark | _Element] = []

    def add_text(self, spelled: str) -> None:
        if "<" in spelled:
            raise ValueError(spelled)
        if spelled:
            self._elements[-1].inlines.append(text(spelled, flatten(self._marks)))

    def add_tag(self, tag: Tag) -> None:
        if tag.name.startswith("/") and self._open:
            self._close()
        elif span := tag_mark(tag):
            self._marks.append(span)
            self._open.append(span)
        elif (opened := tag_node(tag)) and len(self._elements) <= MAX_DEPTH + 1:
            self._elements.append(_Element(opened))
            self._open.append(self._elements[-1])
            if tag.name in VOID:
                self._close()
        else:
            raise ValueError(tag)

    def finish(self) -> tuple[Node, ...]:
        if self._open:
            raise ValueError(self._open)
        self._root.end_text()
        check(self._root.node.with_content(self._root.children))
        return tuple(self._root.children)

    def _close(self) -> None:
        if isinstance(self._open.pop(), Mark):
            self._marks.pop()
            return
        closed, parent = self._elements.pop().close(), self._elements[-1]
        if closed.type in SCHEMA.inline_types:
            parent.inlines.append(closed.with_marks(flatten(self._marks)))
        else:
            parent.end_text()
            parent.children.append(closed)
