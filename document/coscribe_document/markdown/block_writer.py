"""Blocks to Markdown, from the tree alone.

A block is drafted in the plainest way and read back. If it does not come back the same, it
is drafted with more caution, each block inside it being checked, and at last as HTML.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from coscribe_document.errors import InvalidTree, TooLarge
from coscribe_document.markdown import shapes, syntax
from coscribe_document.markdown.definitions import Definitions
from coscribe_document.markdown.equivalence import canonical, equivalent
from coscribe_document.markdown.escaping import escape_literal, write_target
from coscribe_document.markdown.html_writer import write_html_block, write_html_cell
from coscribe_document.markdown.inline_writer import (
    CAUTIONS,
    Caution,
    InlineWriter,
    Place,
    longest_run,
)
from coscribe_document.markdown.reader import BlockReader, read_cell
from coscribe_document.markdown.style import Style
from coscribe_document.schema import SCHEMA
from coscribe_document.tree import Node, check

FOOTNOTE_INDENT = "    "
_MAX_PADDED_WIDTH = 200
"""One very long cell must not make every row as long."""


@dataclass(frozen=True)
class BlockWriter:
    """No text that it returns has a final line end."""

    definitions: Definitions
    style: Style = field(default_factory=Style)
    caution: Caution = CAUTIONS[0]
    checks_children: bool = False

    def write(self, block: Node, beside: str = "") -> str:
        """Markdown that reads back as `block`. A list avoids the markers in `beside`."""
        for written in self._drafts(block, beside):
            if self.reads_as(written, [block]):
                return written
        check(block, 1)
        raise InvalidTree(
            "block_not_markdown", "This {type} cannot be written as Markdown.", type=block.type
        )

    def _drafts(self, block: Node, beside: str) -> Iterator[str]:
        hasty = replace(self, checks_children=False) if self.checks_children else self
        yield hasty.draft(block, beside)
        if SCHEMA.nodes[block.type].holds == "inline":
            yield from (replace(self, caution=each).draft(block) for each in CAUTIONS[1:])
        elif block.content:
            yield replace(self, checks_children=True).draft(block, beside)
        yield write_html_block(canonical(block))

    def draft(self, block: Node, beside: str = "") -> str:
        """Markdown that has not been read back."""
        if block.type not in BLOCK_WRITERS:
            raise InvalidTree.untranslated(
                f"There is no Markdown writer for a block called {block.type}."
            )
        if shapes.only_html_can_say(block):
            return write_html_block(block)
        if beside and block.type in shapes.LISTS:
            return _list(self, block, beside)
        return BLOCK_WRITERS[block.type](self, block)

    def read(self, markdown: str) -> tuple[Node, ...]:
        if "\r" in markdown:
            return ()
        try:
            return BlockReader(markdown, self.definitions).blocks
        except TooLarge:
            return ()

    def reads_as(self, markdown: str, blocks: Sequence[Node]) -> bool:
        return equivalent(self.read(markdown), blocks)

    def blocks(self, blocks: Sequence[Node], tight: bool = False) -> str:
        pieces: list[str] = []
        for index, block in enumerate(blocks):
            previous = (blocks[index - 1], pieces[-1]) if index else None
            beside = list_marker(*previous) if previous else ""
            if shapes.is_left_open(block) and index + 1 < len(blocks):
                written = write_html_block(canonical(block))
            else:
                written = (self.write if self.checks_children else self.draft)(block, beside)
            if tight and previous:
                written = under_text(block, written)
            pieces += ["\n" if tight else "\n\n", written] if previous else [written]
        return "".join(pieces)

    def inlines(self, inlines: Sequence[Node], place: Place) -> str:
        return InlineWriter(inlines, place, self.definitions, self.style, self.caution).write()

    @cached_property
    def nested(self) -> "BlockWriter":
        """Under a line of text, or after a bullet, a line of dashes would change its meaning."""
        return replace(self, style=replace(self.style, rule="___", underlines_headings=False))

    def item(self, item: Node, marker: str, tight: bool) -> str:
        """`marker` includes the space around it."""
        blocks = shapes.blocks_of(item)
        if item.type == "taskItem":
            first = blocks[0]
            checkbox = "[x] " if item.attrs["checked"] else "[ ] "
            inner = self.nested.blocks(blocks, tight).removeprefix(
                "" if first.content else "<p></p>"
            )
            inner = checkbox + inner
        else:
            inner = "" if shapes.is_blank(item) else self.nested.blocks(blocks, tight)
            inner = _escape_marker(syntax.TASK, inner)
        return indent(inner, marker, " " * len(marker.expandtabs(4)))

    def cell(self, cell: Node) -> str:
        if shapes.is_blank(cell):
            return ""
        for written in self._cell_drafts(cell):
            written = written.replace("|", "\\|")
            if not self.checks_children or self.cell_reads_as(written, cell):
                break
        return written

    def cell_reads_as(self, markdown: str, cell: Node) -> bool:
        if "\n" in markdown or "\r" in markdown or markdown != markdown.strip():
            return False
        return equivalent([cell._replace(content=read_cell(markdown, self.definitions))], [cell])

    def _cell_drafts(self, cell: Node) -> Iterator[str]:
        if len(cell.content) == 1 and cell.content[0].type == "paragraph":
            yield self.inlines(cell.content[0].content, "line")
            for caution in CAUTIONS[1:]:
                yield replace(self, caution=caution).inlines(cell.content[0].content, "line")
        yield write_html_cell(canonical(cell).content)


def indent(markdown: str, first: str, rest: str) -> str:
    head, *lines = markdown.split("\n")
    blank = rest.rstrip()
    indented = [rest + line if line else blank for line in lines]
    return "\n".join([first + head if head else first.rstrip(), *indented])


def list_marker(block: Node, markdown: str) -> str:
    """The sign that a list next to this block must not use, or the two would be one."""
    match = syntax.LIST_MARKER.match(markdown) if block.type in shapes.LISTS else None
    return match["sign"] if match else ""


def under_text(block: Node, markdown: str) -> str:
    """An empty item cannot start a list right under a line of text."""
    if block.type in shapes.LISTS and block.content and shapes.is_blank(block.content[0]):
        return re.sub(r"\A(\S+)(?=\n|\Z)(?<!>)", r"\1 <p></p>", markdown)
    return markdown


def _escape_marker(marker: re.Pattern[str], markdown: str) -> str:
    return "\\" + markdown if marker.match(markdown) else markdown


def _heading(writer: BlockWriter, heading: Node) -> str:
    level = heading.attrs["level"]
    title = writer.inlines(heading.content, "line")
    if writer.style.underlines_headings and level < 3 and title[:1].isalpha():
        return f"{title}\n{'=-'[level - 1] * max(3, len(title))}"
    if title.endswith("#"):
        title = re.sub(r"(?<![^ \t])#+\Z", r"\\\g<0>", title)
    return f"{'#' * level} {title}" if title else "#" * level


def _quote(writer: BlockWriter, quote: Node) -> str:
    inner = "" if shapes.is_blank(quote) else writer.blocks(quote.content)
    return indent(_escape_marker(syntax.CALLOUT, inner), "> ", "> ")


def _callout(writer: BlockWriter, callout: Node) -> str:
    inner = f"[!{callout.attrs['kind']}]"
    if not shapes.is_blank(callout):
        first, body = callout.content[0], writer.nested.blocks(callout.content)
        joins = shapes.can_follow(None, first) or first.type == "paragraph"
        is_spaced = callout.attrs["spaced"] or not joins or writer.checks_children
        inner += "\n\n" + body if is_spaced else "\n" + under_text(first, body)
    return indent(inner, "> ", "> ")


def _list(writer: BlockWriter, a_list: Node, beside: str = "") -> str:
    style, count = writer.style, len(a_list.content)
    is_ordered = a_list.type == "orderedList"
    signs = style.after_number + ".)" if is_ordered else style.bullet + "-*+"
    sign = next((each for each in signs if each not in beside), None)
    sign = sign or next(each for each in signs if each != beside[0])
    numbers = (
        _numbers(a_list.attrs["start"], count, style.counts_up) if is_ordered else [""] * count
    )
    tight = shapes.is_tight(a_list)
    items = [
        writer.item(item, f"{number}{sign} ", tight)
        for item, number in zip(a_list.content, numbers, strict=True)
    ]
    return ("\n" if tight else "\n\n").join(items)


def _numbers(start: int, count: int, counts_up: bool) -> list[str]:
    if counts_up:
        return [str(start + index) for index in range(count)]
    return [str(start)] + [str(min(start, 1)).zfill(len(str(start)))] * (count - 1)


def _code(writer: BlockWriter, block: Node) -> str:
    code = block.plain_text()
    info = escape_literal(" ".join(filter(None, (block.attrs["language"], block.attrs["meta"]))))
    sign = "~" if "`" in info else writer.style.fence
    fence = sign * max(3, longest_run(code, sign) + 1)
    opening = fence + " " * info.startswith(sign) + info
    return f"{opening}\n{code}\n{fence}" if code else f"{opening}\n{fence}"


def _math(writer: BlockWriter, block: Node) -> str:
    return f"$$\n{block.attrs['latex']}\n$$" if block.attrs["latex"] else "$$\n$$"


def _table(writer: BlockWriter, table: Node) -> str:
    rows = [[writer.cell(cell) for cell in row.content] for row in table.content]
    alignments = [cell.attrs["align"] for cell in table.content[0].content]
    widths = [0] * len(alignments)
    if writer.style.pads_tables:
        columns = zip(*rows, strict=True)
        widths = [min(max(3, *map(len, column)), _MAX_PADDED_WIDTH) for column in columns]
    rows.insert(1, list(map(dashes, alignments, widths)))
    return "\n".join(f"| {' | '.join(map(pad, row, alignments, widths))} |" for row in rows)


def dashes(align: str | None, width: int) -> str:
    """A cell of the line under a table's header."""
    left, right = ":" * (align in ("left", "center")), ":" * (align in ("right", "center"))
    return left + "-" * (max(3, width) - len(left + right)) + right


def pad(cell: str, align: str | None, width: int) -> str:
    return format(cell, f"{ {'right': '>', 'center': '^'}.get(align or '', '<') }{width or ''}")


def _footnote(writer: BlockWriter, footnote: Node) -> str:
    inner = "" if shapes.is_blank(footnote) else writer.nested.blocks(footnote.content)
    label = f"[^{footnote.attrs['label']}]: "
    # Only text is safe on the label's line: other blocks would count its width as indent.
    is_below = bool(inner) and footnote.content[0].type != "paragraph"
    return indent("\n" * is_below + inner, label, FOOTNOTE_INDENT)


def _link_definition(writer: BlockWriter, block: Node) -> str:
    return f"[{block.attrs['label']}]: {write_target(block.attrs['href'], block.attrs['title'])}"


def _as_html(writer: BlockWriter, block: Node) -> str:
    return write_html_block(block)


BLOCK_WRITERS: dict[str, Callable[[BlockWriter, Node], str]] = {
    "paragraph": lambda writer, block: writer.inlines(block.content, "paragraph"),
    "heading": _heading,
    "blockquote": _quote,
    "callout": _callout,
    "bulletList": _list,
    "orderedList": _list,
    "taskList": _list,
    "codeBlock": _code,
    "htmlBlock": lambda writer, block: block.plain_text().strip(" \t\n"),
    "frontMatter": _as_html,  # The view writes the one that starts a document.
    "blockMath": _math,
    "horizontalRule": lambda writer, block: writer.style.rule,
    "pageBreak": _as_html,
    "tableOfContents": lambda writer, block: syntax.TABLE_OF_CONTENTS,
    "table": _table,
    "footnoteDefinition": _footnote,
    "linkDefinition": _link_definition,
}
