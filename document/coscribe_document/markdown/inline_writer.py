"""Inline nodes to Markdown."""

import re
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple
from unicodedata import category

from markdown_it.rules_block.html_block import HTML_SEQUENCES
from markdown_it.rules_inline.autolink import AUTOLINK_RE, EMAIL_RE

from coscribe_document.markdown import escaping
from coscribe_document.markdown.definitions import Definitions
from coscribe_document.markdown.html_tags import mark_tag
from coscribe_document.markdown.html_writer import unwrap, write_inline_element
from coscribe_document.markdown.nesting import EMPHASES, Edge, nest
from coscribe_document.markdown.style import Style
from coscribe_document.markdown.syntax import MATH
from coscribe_document.tree import Mark, Node

Place = Literal["paragraph", "line"]
"""A heading or a cell is one line."""


class Caution(NamedTuple):
    """Each of these makes the text surer to read back, and less pleasant to read."""

    escapes_all: bool = False
    swaps_italic: bool = False
    tags_marks: bool = False
    tags_nodes: bool = False


CAUTIONS = (
    Caution(),
    Caution(swaps_italic=True),
    Caution(escapes_all=True),
    Caution(tags_marks=True),
    Caution(escapes_all=True, tags_marks=True),
    Caution(escapes_all=True, tags_nodes=True),
    Caution(escapes_all=True, tags_marks=True, tags_nodes=True),
)


def longest_run(text: str, character: str) -> int:
    return max(map(len, re.findall(re.escape(character) + "+", text)), default=0)


class InlineWriter:
    """Turns each node and each edge of a mark into one piece of text."""

    def __init__(
        self,
        inlines: Sequence[Node],
        place: Place,
        definitions: Definitions,
        style: Style,
        caution: Caution,
    ) -> None:
        self._events = nest(unwrap(inlines) if place == "line" else inlines)
        self._pieces = [""] * len(self._events)
        self._place, self._definitions = place, definitions
        self._style, self._caution = style, caution

    def write(self) -> str:
        opened: list[int] = []
        spans: list[tuple[Mark, int, int]] = []
        for index, event in enumerate(self._events):
            if not isinstance(event, Edge):
                self._pieces[index] = NODE_WRITERS[event.type](self, event, index)
            elif event.opens:
                opened.append(index)
            else:
                spans.append((event.mark, opened.pop(), index))
        self._guard_lines()
        # Inner marks come first, and delimiters last: they depend on what they touch.
        for span, start, end in spans:
            if span.type == "code":
                self._code(span, start, end)
            elif span.type not in EMPHASES or self._caution.tags_marks:
                self._enclose_in_tags(span, start, end)
        for span, start, end in spans:
            if span.type in EMPHASES and not self._caution.tags_marks:
                self._emphasis(span, start, end)
        for span, start, end in spans:
            if span.type == "link":
                self._link(span, start, end)
        return "".join(self._pieces)

    def _node_at(self, index: int) -> Node | None:
        event = self._events[index] if 0 <= index < len(self._events) else None
        return None if isinstance(event, Edge) else event

    def _type_at(self, index: int) -> str:
        """A node's type, "open" or "close" for an edge, and "" past either end."""
        if not 0 <= index < len(self._events):
            return ""
        event = self._events[index]
        return ("close", "open")[event.opens] if isinstance(event, Edge) else event.type

    def _guard_lines(self) -> None:
        """Keep the spaces that a parser trims, and keep lines from starting a block."""
        pieces = self._pieces
        for index, event in enumerate(self._events):
            starts_line = not index or pieces[index - 1].endswith("\n")
            if isinstance(event, Edge):
                continue
            if event.type == "htmlInline" and starts_line and index:
                is_block = any(start.search(pieces[index]) for start, _, _ in HTML_SEQUENCES[:6])
                pieces[index] = "    " * is_block + pieces[index]
            if event.type != "text":
                continue
            if starts_line:
                pieces[index] = escaping.keep_first_space(pieces[index])
                if self._place != "line":
                    pieces[index] = escaping.escape_line_start(pieces[index])
            if index + 1 == len(pieces) or pieces[index + 1] in ("\n", "  \n"):
                pieces[index] = escaping.keep_last_space(pieces[index])

    def _escape(self, value: str, in_brackets: bool, edges: str = "  ") -> str:
        if self._caution.escapes_all:
            return escaping.escape_all(value)
        return escaping.escape_text(value, self._definitions, in_brackets, edges)

    def text(self, inline: Node, index: int) -> str:
        if escaping.is_plain(inline.text) and not self._caution.escapes_all:
            return inline.text
        in_link = bool(inline.marks) and inline.marks[0].type == "link"
        edges = "".join(
            " " if self._type_at(beside) in ("", "softBreak") else "x"
            for beside in (index - 1, index + 1)
        )
        return self._escape(inline.text, in_link, edges)

    def soft_break(self, inline: Node, index: int) -> str:
        before, after = self._type_at(index - 1), self._type_at(index + 1)
        leaves_lone_tag = index == 1 and before != "text" and self._pieces[0].startswith("<")
        if before in ("", "open", "softBreak") or after in ("", "close") or leaves_lone_tag:
            return self._lone_space(index)
        return "\n"

    def _lone_space(self, index: int) -> str:
        at_edge = index in (0, len(self._events) - 1) or self._pieces[index - 1].endswith("\n")
        return "&#32;" if at_edge or self._type_at(index + 1) == "softBreak" else " "

    def hard_break(self, inline: Node, index: int) -> str:
        if self._place == "line" or self._type_at(index + 1) in ("", "close", "softBreak"):
            return "<br>"
        follows_text = self._type_at(index - 1) not in ("", "open", "softBreak", "hardBreak")
        return (self._style.hard_break if follows_text else "\\") + "\n"

    def image(self, inline: Node, index: int) -> str:
        if inline.attrs["width"]:
            return write_inline_element(inline)
        alt = self._escape(inline.attrs["alt"], True)
        return f"![{alt}]" + self._target(alt, inline.attrs["src"], inline.attrs["title"], index)

    def empty_link(self, inline: Node, index: int) -> str:
        if self._caution.tags_nodes:
            return write_inline_element(inline)
        self._escape_bang_before(index)
        return "[]" + self._target("", inline.attrs["href"], inline.attrs["title"], index)

    def math(self, inline: Node, index: int) -> str:
        dollars = "$$" if inline.attrs["display"] else "$"
        written = dollars + inline.attrs["latex"] + dollars
        return self._unless_tagged(inline, written, MATH.fullmatch(written) is not None)

    def footnote_reference(self, inline: Node, index: int) -> str:
        label = inline.attrs["label"]
        is_defined = self._definitions.footnote(label) == label
        return self._unless_tagged(inline, f"[^{label}]", is_defined)

    def html(self, inline: Node, index: int) -> str:
        return self._unless_tagged(inline, inline.attrs["html"], inline.attrs["html"][:1] == "<")

    def _unless_tagged(self, inline: Node, written: str, is_sound: bool) -> str:
        breaks_line = self._place == "line" and "\n" in written
        if is_sound and not self._caution.tags_nodes and not breaks_line:
            return written
        return write_inline_element(inline)

    def _enclose_in_tags(self, span: Mark, start: int, end: int) -> None:
        is_link = span.type == "link"
        self._pieces[start] = "[" if is_link else str(mark_tag(span, True))
        self._pieces[end] = "]" if is_link else str(mark_tag(span, False))

    def _code(self, span: Mark, start: int, end: int) -> None:
        inlines = [each for each in self._events[start + 1 : end] if not isinstance(each, Edge)]
        code = "".join(each.plain_text() for each in inlines)
        is_text = all(each.type in ("text", "softBreak") for each in inlines)
        if not is_text or "\n" in code or "\r" in code or self._caution.tags_nodes:
            self._enclose_in_tags(span, start, end)
            return
        fence = "`" * (longest_run(code, "`") + 1) if "`" in code else "`"
        is_padded = "`" in code or (code[0] == code[-1] == " " and bool(code.strip(" ")))
        self._pieces[start + 1 : end] = [code] + [""] * (end - start - 2)
        self._pieces[start], self._pieces[end] = fence + " " * is_padded, " " * is_padded + fence

    def _emphasis(self, span: Mark, start: int, end: int) -> None:
        delimiter = {"strike": "~~", "bold": self._style.bold, "italic": self._style.italic}[
            span.type
        ]
        before, first = self._beside(start, -1, span), self._beside(start, 1, span)
        last, after = self._beside(end, -1, span), self._beside(end, 1, span)
        # GitHub's parser is older than the rule that counts € or an emoji as punctuation.
        before, after = ("x" if _is_symbol(each) else each for each in (before, after))
        if not (escaping.flanks(first, before) and escaping.flanks(last, after)):
            self._enclose_in_tags(span, start, end)
            return
        touching = (self._pieces[start + 1], self._pieces[end - 1])
        if span.type == "italic" and (self._caution.swaps_italic or delimiter in touching):
            delimiter = "*" if delimiter == "_" else "_"
        if before.isalnum() or after.isalnum():
            delimiter = delimiter.replace("_", "*")
        self._pieces[start] = self._pieces[end] = delimiter

    def _beside(self, index: int, step: int, span: Mark) -> str:
        """The character next to a delimiter, past those that may join it in one run."""
        index += step
        while 0 <= index < len(self._events):
            event, piece = self._events[index], self._pieces[index]
            if isinstance(event, Edge) and event.mark.type in EMPHASES:
                if piece.startswith("<") or "strike" in (event.mark.type, span.type):
                    return "~"
            elif piece:
                return piece[0 if step > 0 else -1]
            index += step
        return " "

    def _link(self, span: Mark, start: int, end: int) -> None:
        href, title = span.attrs["href"], span.attrs["title"]
        only = self._node_at(start + 1) if end == start + 2 else None
        if only and not title and not self._caution.escapes_all and _is_autolink(only.text, href):
            self._pieces[start : end + 1] = "<", only.text, ">"
            return
        self._escape_bang_before(start)
        self._pieces[end] += self._target("".join(self._pieces[start + 1 : end]), href, title, end)

    def _escape_bang_before(self, index: int) -> None:
        is_bang = self._type_at(index - 1) == "text" and self._pieces[index - 1].endswith("!")
        if is_bang and not self._caution.escapes_all:
            self._pieces[index - 1] = self._pieces[index - 1][:-1] + "\\!"

    def _target(self, text: str, href: str, title: str | None, index: int) -> str:
        """What follows a link's text: a reference if the document defines one, else the address."""
        label = None if self._caution.escapes_all else self._definitions.label_for(href, title)
        if label is None:
            return f"({escaping.write_target(href, title) if href or title else ''})"
        if self._definitions.link(text) != (href, title):
            return f"[{label}]"
        following = self._node_at(index + 1)
        runs_on = self._type_at(index + 1) == "open" or (
            following is not None and following.text[:1] in ("(", "[", ":")
        )
        return "[]" if runs_on else ""


def _is_symbol(character: str) -> bool:
    return not character.isascii() and category(character).startswith("S")


def _is_autolink(text: str, href: str) -> bool:
    if href == text:
        return AUTOLINK_RE.match(text) is not None
    return href == f"mailto:{text}" and EMAIL_RE.match(text) is not None


NODE_WRITERS: dict[str, Callable[[InlineWriter, Node, int], str]] = {
    "text": InlineWriter.text,
    "softBreak": InlineWriter.soft_break,
    "hardBreak": InlineWriter.hard_break,
    "image": InlineWriter.image,
    "emptyLink": InlineWriter.empty_link,
    "inlineMath": InlineWriter.math,
    "footnoteReference": InlineWriter.footnote_reference,
    "htmlInline": InlineWriter.html,
}
