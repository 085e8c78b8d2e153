"""The HTML form of any node: what we write where Markdown has no syntax. It has no blank line."""

import re
from collections.abc import Sequence
from html import escape

from coscribe_document.markdown.html_tags import FORMS, VOID, entities, mark_tag, node_tag
from coscribe_document.markdown.nesting import Edge, nest
from coscribe_document.markdown.shapes import is_blank, is_lone_tag, only_html_can_say
from coscribe_document.schema import SCHEMA
from coscribe_document.tree import Node, join_text, text

MARKDOWN_SIGNS = re.compile(r"[\\`*_~\[\]$]")
"""What a Markdown parser would act on between tags, unless they are in a block of HTML."""

_FRAGILE_SPACE = re.compile(r"[\t\n\r]|(?<= ) ")
_BARE_TEXT_HOLDERS = frozenset({"listItem", "taskItem", "tableCell", "tableHeader"})


def write_html_block(block: Node) -> str:
    """`data-type` marks a block that Markdown could say, to tell it from a person's raw HTML."""
    if is_lone_tag(block):
        return _element(block.content[0], False)
    return _element(block, False, typed=not only_html_can_say(block), between="\n")


def write_html_cell(blocks: Sequence[Node]) -> str:
    """Blocks on one line, for a cell of a pipe table."""
    typed = len(blocks) == 1 and blocks[0].type == "paragraph"
    return "".join(_element(block, True, typed) for block in blocks)


def write_inline_element(inline: Node) -> str:
    return _element(inline, True)


def unwrap(inlines: Sequence[Node]) -> tuple[Node, ...]:
    """The same text on one line."""
    if all(each.type != "softBreak" for each in inlines):
        return tuple(inlines)
    return join_text(text(" ", i.marks) if i.type == "softBreak" else i for i in inlines)


def _element(element: Node, in_markdown: bool, typed: bool = False, between: str = "") -> str:
    tag = node_tag(element, typed)
    if tag.name in VOID:
        return str(tag)
    if shown := FORMS[element.type].shown:
        inner = _text(element.attrs[shown], in_markdown)
    elif element.type in SCHEMA.verbatim_types:
        inner = _text(element.plain_text(), in_markdown)
    elif element.type in SCHEMA.textblock_types:
        inner = _inlines(element.content, in_markdown)
    elif is_blank(element):
        inner = ""
    else:
        children = [_element(child, in_markdown) for child in element.content]
        if _starts_with_bare_text(element):
            children[0] = children[0].removeprefix("<p>").removesuffix("</p>")
        inner = between + between.join(children) + between
    return f"{tag}{inner}</{tag.name}>"


def _starts_with_bare_text(element: Node) -> bool:
    first, *rest = element.content
    return (
        element.type in _BARE_TEXT_HOLDERS
        and first.type == "paragraph"
        and bool(first.content)
        and all(block.type != "paragraph" for block in rest)
    )


def _inlines(inlines: Sequence[Node], in_markdown: bool) -> str:
    pieces = []
    for event in nest(unwrap(inlines)):
        if isinstance(event, Edge):
            pieces.append(str(mark_tag(*event)))
        elif event.type == "text":
            pieces.append(_FRAGILE_SPACE.sub(_as_entities, _text(event.text, in_markdown)))
        else:
            pieces.append(_element(event, in_markdown))
    return re.sub(r"\A | \Z", _as_entities, "".join(pieces))


def _text(value: str, in_markdown: bool) -> str:
    escaped = re.sub("[\n\r]", _as_entities, escape(value, quote=False))
    return MARKDOWN_SIGNS.sub(_as_entities, escaped) if in_markdown else escaped


def _as_entities(match: re.Match[str]) -> str:
    return entities(match[0])
