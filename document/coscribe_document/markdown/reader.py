"""Markdown to a tree."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from markdown_it.common.utils import unescapeAll
from markdown_it.token import Token

from coscribe_document.errors import Notice, TooLarge, notice
from coscribe_document.limits import MAX_DEPTH, MAX_TEXT_CHARACTERS
from coscribe_document.markdown import syntax
from coscribe_document.markdown.block_rules import block_tokens
from coscribe_document.markdown.collector import collector_paused
from coscribe_document.markdown.definitions import Definitions, definitions_in
from coscribe_document.markdown.html_reader import read_html_block, read_html_cell
from coscribe_document.markdown.inline_reader import read_inlines
from coscribe_document.markdown.shapes import EMPTY_PARAGRAPH, bullet_list_type
from coscribe_document.tree import NO_ATTRS, Node, check, node, text

_ALIGNMENTS = {(True, False): "left", (True, True): "center", (False, True): "right"}
_HEADINGS = {f"h{level}": node("heading", level=level).attrs for level in range(1, 7)}
_DEEPEST_LEAF = 3
"""The levels that a table adds: row, cell and paragraph."""


class Reading(NamedTuple):
    tree: Node
    notices: list[Notice]


def read_markdown(
    text: str, *, definitions: Iterable[Node] = (), fragment: bool = False
) -> Reading:
    """Read a document, or with `fragment` a run of blocks that is not at its start.

    `definitions` are the link and footnote definitions of the rest of the document.
    """
    text = normalise(text if fragment else text.removeprefix(syntax.BOM))
    front, body = (None, text) if fragment else split_front_matter(text)
    with collector_paused(len(body) > 2_000_000):
        reader = BlockReader(body, Definitions().plus(definitions))
        blocks = (front, *reader.blocks) if front else reader.blocks
    return Reading(Node("doc", NO_ATTRS, blocks or (EMPTY_PARAGRAPH,)), reader.notices)


def normalise(text: str) -> str:
    """The text with one kind of line end."""
    if len(text) > MAX_TEXT_CHARACTERS:
        raise TooLarge(
            "text_too_long", "The text is over {most:,} characters.", most=MAX_TEXT_CHARACTERS
        )
    return text.replace("\r\n", "\n").replace("\r", "\n")


def split_front_matter(markdown: str) -> tuple[Node | None, str]:
    """The rest has blank lines in place of the front matter, so lines keep their numbers."""
    match = syntax.FRONT_MATTER.match(markdown)
    if not match:
        return None, markdown
    rest = "\n" * match[0].count("\n") + markdown[match.end() :]
    return node("frontMatter", [text(syntax.without_nul(match["yaml"]))]), rest


def read_cell(markdown: str, definitions: Definitions) -> tuple[Node, ...]:
    """The blocks of a cell of a pipe table."""
    markdown = markdown.replace("\\|", "|")
    blocks = read_html_cell(markdown)
    return blocks or (Node("paragraph", NO_ATTRS, read_inlines(markdown, definitions)),)


class BlockReader:
    """Reads normalised Markdown. Each token of level 0 that does not close gives one block."""

    def __init__(self, markdown: str, definitions: Definitions) -> None:
        self.tokens = block_tokens(syntax.without_nul(markdown))
        self.definitions = definitions.plus(self._find_definitions())
        self.notices: list[Notice] = []
        self.blocks = self._build()

    def _find_definitions(self) -> Iterator[Node]:
        for token in self.tokens:
            if token.type == "definition":
                yield _link_definition(self, token)
            elif token.type == "footnote_reference_open":
                yield node("footnoteDefinition", label=token.meta["label"])
            elif token.type == "html_block" and 'Definition"' in token.content:
                yield from definitions_in([_html(self, token)])
            elif token.type == "table" and 'Definition"' in token.content:
                header, _, *body = token.meta["rows"]
                for cell in (cell for row in (header, *body) for cell in row[: len(header)]):
                    yield from definitions_in(read_cell(cell, Definitions()))

    def _build(self) -> tuple[Node, ...]:
        children: list[Node] = []
        stack: list[tuple[Token, list[Node]]] = []
        for index, token in enumerate(self.tokens):
            if token.nesting > 0:
                _take_marker(token, *self.tokens[index + 1 : index + 3])
                stack.append((token, children))
                children = []
            elif token.nesting < 0:
                opening, siblings = stack.pop()
                siblings.append(_CONTAINERS[opening.type](opening, tuple(children)))
                children = siblings
            elif not token.meta.get("taken"):
                children.append(_LEAVES[token.type](self, token))
                if token.level + _DEEPEST_LEAF >= MAX_DEPTH or _may_hold_forms(token):
                    check(children[-1], token.level + 1)
        return tuple(children)


def _may_hold_forms(token: Token) -> bool:
    return token.type in ("html_block", "table") and "</" in token.content


def line_range(token: Token) -> Sequence[int]:
    assert token.map is not None
    return token.map


def _take_marker(opening: Token, first: Token, second: Token | None = None) -> None:
    """Move a checkbox or a callout's kind from a container's first paragraph to the container."""
    if first.type != "paragraph":
        return
    if opening.type == "list_item_open" and (match := syntax.TASK.match(first.content)):
        opening.meta["checked"] = match[1] != " "
        first.meta["after_marker"] = True
    elif opening.type == "blockquote_open" and (match := syntax.CALLOUT.match(first.content)):
        opening.meta["kind"] = match[1]
        first.meta["taken"] = match.end() == len(first.content)
        opening.meta["spaced"] = bool(
            first.meta["taken"] and second and second.map and second.map[0] > line_range(first)[1]
        )
    else:
        return
    first.content = first.content[match.end() :].lstrip(" \t\n")


def _paragraph(reader: BlockReader, token: Token) -> Node:
    content = token.content
    is_contents = content == syntax.TABLE_OF_CONTENTS and not token.meta.get("after_marker")
    if is_contents and not reader.definitions.link(content[1:-1]):
        return node("tableOfContents")
    return Node("paragraph", NO_ATTRS, read_inlines(content, reader.definitions))


def _heading(reader: BlockReader, token: Token) -> Node:
    inlines = read_inlines(token.content, reader.definitions)
    return Node("heading", _HEADINGS[token.tag], inlines)


def _code(reader: BlockReader, token: Token) -> Node:
    words = re.split(r"[ \t]+", token.info.strip(" \t"), maxsplit=1)
    attrs = {
        key: unescapeAll(word) or None
        for key, word in zip(("language", "meta"), words, strict=False)
    }
    return node("codeBlock", [text(token.content.removesuffix("\n"))], **attrs)


def _html(reader: BlockReader, token: Token) -> Node:
    html = token.content.strip(" \t\n")
    return read_html_block(html) or node("htmlBlock", [text(html)])


def _link_definition(reader: BlockReader, token: Token) -> Node:
    label, href, title = (token.meta[key] for key in ("label", "url", "title"))
    return node("linkDefinition", label=label, href=href, title=title or None)


def _table(reader: BlockReader, token: Token) -> Node:
    header, dashes, *body = token.meta["rows"]
    alignments = [_ALIGNMENTS.get((each[0] == ":", each[-1] == ":")) for each in dashes]
    columns = [node("tableCell", align=each).attrs for each in alignments]

    def row(kind: str, cells: list[str]) -> Node:
        padded = cells + [""] * (len(columns) - len(cells))
        content = [
            Node(kind, attrs, read_cell(cell, reader.definitions))
            for attrs, cell in zip(columns, padded, strict=False)
        ]
        return Node("tableRow", NO_ATTRS, tuple(content))

    for line, cells in enumerate(body, line_range(token)[0] + 3):
        if dropped := " | ".join(filter(None, cells[len(columns) :])):
            reader.notices.append(
                notice(
                    "extra_cells",
                    "Line {line} has more cells than its table's header: "
                    '"{text:.60}" is left out.',
                    line=line,
                    text=dropped,
                )
            )
    rows = [row("tableHeader", header), *(row("tableCell", cells) for cells in body)]
    return Node("table", NO_ATTRS, tuple(rows))


def _quote(token: Token, blocks: tuple[Node, ...]) -> Node:
    if "kind" not in token.meta:
        return Node("blockquote", NO_ATTRS, blocks or (EMPTY_PARAGRAPH,))
    return node("callout", blocks or (EMPTY_PARAGRAPH,), **token.meta)


def _item(token: Token, blocks: tuple[Node, ...]) -> Node:
    if "checked" in token.meta:
        return node("taskItem", blocks, checked=token.meta["checked"])
    return Node("listItem", NO_ATTRS, blocks or (EMPTY_PARAGRAPH,))


_LEAVES: dict[str, Callable[[BlockReader, Token], Node]] = {
    "paragraph": _paragraph,
    "heading": _heading,
    "fence": _code,
    "code_block": _code,
    "html_block": _html,
    "definition": _link_definition,
    "table": _table,
    "hr": lambda reader, token: node("horizontalRule"),
    "math": lambda reader, token: node("blockMath", latex=token.content),
}
_CONTAINERS: dict[str, Callable[[Token, tuple[Node, ...]], Node]] = {
    "blockquote_open": _quote,
    "list_item_open": _item,
    "bullet_list_open": lambda token, items: node(bullet_list_type(items), items, **token.meta),
    "ordered_list_open": lambda token, items: node(
        "orderedList", items, **token.attrs, **token.meta
    ),
    "footnote_reference_open": lambda token, blocks: node(
        "footnoteDefinition", blocks or (EMPTY_PARAGRAPH,), **token.meta
    ),
}
