"""Inline Markdown to inline nodes."""

import re
from collections.abc import Mapping, Sequence

from markdown_it.token import Token

from coscribe_document.markdown.definitions import Definitions
from coscribe_document.markdown.html_tags import MARK_TAGS
from coscribe_document.markdown.inline_rules import inline_tokens
from coscribe_document.markdown.nesting import EMPHASES, Edge, flatten, nest
from coscribe_document.tree import NO_ATTRS, Mark, Node, mark, node

_SOFT_BREAK = node("softBreak")
_BREAKS = {"softbreak": _SOFT_BREAK, "hardbreak": node("hardBreak")}
_CODE = mark("code")
_DELIMITED = {"em": mark("italic"), "strong": mark("bold"), "s": mark("strike")}
_TAG_EDGES = {
    f"<{'' if opens else '/'}{tag}>": Edge(mark(kind), opens)
    for kind, tag in MARK_TAGS.items()
    for opens in (True, False)
    if kind != "link"
}
_SIGNS = r"\\`*~\[\]<&$_"
_SIGN = re.compile(rf"[{_SIGNS}](?:(?<![^\W_]_)|(?![^\W_]))")
"""Any sign of syntax, but for an underscore inside a word."""
_SIMPLE = re.compile(
    r"\n[ \t]*"
    r"|`(?! )([^`\n]++)`(?!`)"
    rf"|\[(?<!!\[)([^{_SIGNS}\n]++)\]\(([^\0- \x7f()<\\&]++)\)(?!\[)"
)


def read_inlines(text: str, definitions: Definitions) -> tuple[Node, ...]:
    simple = read_simple_inlines(text)
    return parse_inlines(text, definitions) if simple is None else simple


def read_simple_inlines(text: str) -> tuple[Node, ...] | None:
    """Most text has only wrapped lines, plain code spans and plain links, and needs no parser."""
    parts = _SIMPLE.split(text)
    if " \n" in text or any(map(_SIGN.search, parts[::4])):
        return None
    inlines = [Node("text", NO_ATTRS, (), parts[0])] if parts[0] else []
    for start in range(1, len(parts), 4):
        code, label, href, after = parts[start : start + 4]
        if code or label:
            span = _CODE if code else mark("link", href=href)
            inlines.append(Node("text", NO_ATTRS, (), code or label, (span,)))
        else:
            inlines.append(_SOFT_BREAK)
        if after:
            inlines.append(Node("text", NO_ATTRS, (), after))
    return tuple(inlines)


def parse_inlines(text: str, definitions: Definitions) -> tuple[Node, ...]:
    tokens = inline_tokens(text, definitions)
    if "</" in text and (tags := _paired_tags(tokens)):
        nodes, edges = _build(tokens, tags)
        # As for blocks, tags become marks only if those marks are written as the same tags.
        if _firm(edges) == _firm(nest(nodes)):
            return nodes
    return _build(tokens, {})[0]


def _firm(events: Sequence[Node | Edge]) -> list[Edge]:
    return [each for each in events if isinstance(each, Edge) and each.mark.type not in EMPHASES]


def _paired_tags(tokens: Sequence[Token]) -> dict[int, Edge]:
    """By index, the tags of marks that close properly around something."""
    paired: dict[int, Edge] = {}
    levels: list[list[tuple[int, Edge]]] = [[]]
    last_content = -1
    for index, token in enumerate(tokens):
        edge = _TAG_EDGES.get(token.content.lower()) if token.type == "html_inline" else None
        if token.nesting > 0:
            levels.append([])
        elif token.nesting < 0:
            levels.pop()
            last_content = index
        elif edge is None:
            last_content = index
        elif edge.opens:
            levels[-1].append((index, edge))
        elif levels[-1] and levels[-1][-1][1].mark == edge.mark:
            start, opening = levels[-1].pop()
            if last_content > start:
                paired |= {start: opening, index: edge}
    return paired


def _build(
    tokens: Sequence[Token], tags: Mapping[int, Edge]
) -> tuple[tuple[Node, ...], list[Edge]]:
    builder = _Builder()
    for index, token in enumerate(tokens):
        kind = token.type
        if kind == "text" or kind == "text_special":
            builder.add_text(token.content)
        elif kind == "code_inline":
            builder.open(_CODE)
            builder.add_text(token.content)
            builder.close()
        elif kind == "link_open" and tokens[index + 1].type == "link_close":
            builder.add(node("emptyLink", **token.attrs))
        elif kind == "link_open":
            builder.open(mark("link", **token.attrs))
        elif token.nesting > 0:
            builder.open(_DELIMITED[token.tag])
        elif token.nesting < 0:
            if tokens[index - 1].type != "link_open":
                builder.close()
        elif index not in tags:
            builder.add(_leaf(token))
        elif tags[index].opens:
            builder.open(tags[index].mark)
        else:
            builder.close()
    return builder.finish(), builder.edges


def _leaf(token: Token) -> Node:
    if token.type in _BREAKS:
        return _BREAKS[token.type]
    if token.type == "image":
        return node("image", **{**token.attrs, "alt": _plain_text(token.children or ())})
    if token.type == "html_inline":
        return node("htmlInline", html=token.content)
    finished: Node = token.meta["node"]
    return finished


def _plain_text(tokens: Sequence[Token]) -> str:
    return "".join(map(_token_text, tokens))


def _token_text(token: Token) -> str:
    if token.type == "image":
        return _plain_text(token.children or ())
    return " " if token.type in _BREAKS else token.content


class _Builder:
    def __init__(self) -> None:
        self.edges: list[Edge] = []
        self._nodes: list[Node] = []
        self._stack: list[Mark] = []
        self._marks: list[tuple[Mark, ...]] = [()]
        self._text: list[str] = []
        self._text_marks: tuple[Mark, ...] = ()

    def open(self, span: Mark) -> None:
        self.edges.append(Edge(span, True))
        self._stack.append(span)
        self._marks.append(flatten(self._stack))

    def close(self) -> None:
        self.edges.append(Edge(self._stack.pop(), False))
        self._marks.pop()

    def add_text(self, value: str) -> None:
        if value:
            if self._marks[-1] != self._text_marks:
                self._end_text()
                self._text_marks = self._marks[-1]
            self._text.append(value)

    def add(self, inline: Node) -> None:
        self._end_text()
        self._nodes.append(inline._replace(marks=self._marks[-1]) if self._stack else inline)

    def finish(self) -> tuple[Node, ...]:
        self._end_text()
        return tuple(self._nodes)

    def _end_text(self) -> None:
        if self._text:
            self._nodes.append(Node("text", NO_ATTRS, (), "".join(self._text), self._text_marks))
            self._text = []
