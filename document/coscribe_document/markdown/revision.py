"""Revises the source text of a block so that it says the edited block, touching little.

Containers are revised child by child, and text word by word. These are only guesses at a
spelling: each is read back, and one that does not give the block is not used.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, pairwise

from coscribe_document.markdown import shapes, syntax
from coscribe_document.markdown.block_writer import FOOTNOTE_INDENT, BlockWriter
from coscribe_document.markdown.definitions import Definitions
from coscribe_document.markdown.equivalence import equivalent
from coscribe_document.markdown.margins import Margin
from coscribe_document.markdown.merge import merges
from coscribe_document.markdown.origins import node_origins
from coscribe_document.markdown.runs import Run
from coscribe_document.markdown.source import Passage, Source
from coscribe_document.markdown.table_revision import revise_table
from coscribe_document.tree import Node

_ITEM_MARKER = re.compile(r"[ \t]*(?:\d+[.)]|[-+*])(?:[ \t]{1,4}(?=\S)| ?)")
_FOOTNOTE_MARKER = re.compile(r"[ \t]*\[\^[^\]]*\]:[ \t]*")
_INDENTED_CODE = re.compile(r" {4}| {0,3}\t")
_LONGEST_RECOUNTED_LIST = 20
"""People cite a short list's items by number. In a long one, the diff matters more."""


@dataclass(frozen=True)
class Reviser:
    writer: BlockWriter
    old_definitions: Definitions
    """The very object that the writer has, if they have not changed."""

    def block(self, block: Node, old: Passage) -> str | None:
        if self._still_says(block, old):
            return old.text
        return next((d for d in self._drafts(block, old) if self.writer.reads_as(d, [block])), None)

    def _still_says(self, new: Node, old: Passage) -> bool:
        same_references = self.old_definitions is self.writer.definitions or "[" not in old.text
        return same_references and new == old.node

    def _drafts(self, block: Node, old: Passage) -> Iterator[str]:
        if block == old.node:
            yield old.text
        source = Source(old.text, self.old_definitions)
        # What the block itself does comes before what its document mostly does.
        style = replace(source.style(self.writer.style), underlines_headings=False)
        local = replace(self, writer=replace(self.writer, style=style))
        if "\t" in old.text:
            # A margin can end in the middle of a tab, so first try not to cut it off.
            before, after = local.writer.draft(old.node), local.writer.draft(block)
            if before.count("\n") == after.count("\n"):
                yield from islice(merges(old.text, before, after), 1)
        is_markdown = not old.text.lstrip().startswith("<")
        if is_markdown and block.type in shapes.LISTS:
            yield from local._list(block, old.node, source.items)
        elif is_markdown and block.type in shapes.QUOTES:
            yield from local._quote(block, old)
        elif is_markdown and block.type == "footnoteDefinition":
            yield from local._footnote(block, old)
        elif is_markdown and block.type == "table":
            yield from revise_table(local.writer, block, old)
        elif block.type == "codeBlock" and _INDENTED_CODE.match(old.text):
            yield from Margin.of_indent(old.text, 4).around(block.plain_text())
        else:
            yield from merges(old.text, local.writer.write(old.node), local.writer.write(block))

    def _inside(self, blocks: Sequence[Node], markdown: str, tight: bool = False) -> str:
        """Without its margin, the inside of a container is a small document."""
        source = Source(markdown, self.old_definitions)
        nested = replace(self, writer=self.writer.nested)
        pieces = Run(nested.writer, source.blocks, nested.block, tight).write(blocks)
        return source.head + "".join(pieces) if source.blocks else "".join(pieces).rstrip("\n")

    def _quote(self, quote: Node, old: Passage) -> Iterator[str]:
        margin = Margin.of_quote(old.text)
        old_marker = syntax.CALLOUT.search(margin.inner) if old.node.type == "callout" else None
        inner = self._inside(quote.content, margin.inner[old_marker.end() if old_marker else 0 :])
        if quote.type != "callout":
            yield from margin.around(inner.lstrip("\n") if old_marker else inner)
            return
        marker = f"[!{quote.attrs['kind']}]"
        if old_marker:
            marker = margin.inner[: old_marker.end()].replace(old_marker[0].rstrip(), marker)
        for gap in ("", "\n", "\n\n"):
            yield from margin.around(marker + gap + inner)

    def _footnote(self, footnote: Node, old: Passage) -> Iterator[str]:
        if match := _FOOTNOTE_MARKER.match(old.text):
            margin = Margin.of_indent(old.text, len(FOOTNOTE_INDENT), match[0])
            marker = match[0].replace(f"^{old.node.attrs['label']}", f"^{footnote.attrs['label']}")
            yield from margin.around(self._inside(footnote.content, margin.inner), marker)

    def _list(self, a_list: Node, old_list: Node, olds: Sequence[Passage]) -> Iterator[str]:
        if not a_list.content or ("start" in a_list.attrs) != ("start" in old_list.attrs):
            return
        tight = shapes.is_tight(a_list)
        found = node_origins([old.node for old in olds], a_list.content)
        careful = replace(self.writer, checks_children=True)
        texts = [
            (origin is not None and self._item(item, olds[origin], marker, tight))
            or careful.item(item, _with_space(marker), tight)
            for item, origin, marker in zip(
                a_list.content, found, self._markers(a_list, olds, found), strict=True
            )
        ]
        usual = "\n" if tight else "\n\n"
        if tight == old_list.attrs["tight"]:
            gaps = [
                olds[origin].gap if origin is not None and following == origin + 1 else usual
                for origin, following in pairwise(found)
            ]
            yield "".join(text + gap for text, gap in zip(texts, [*gaps, ""], strict=True))
        yield usual.join(texts)

    def _markers(
        self, a_list: Node, olds: Sequence[Passage], found: Sequence[int | None]
    ) -> Iterator[str]:
        """An item keeps its marker, and a new one takes after the item before it."""
        spelled = [_marker(old.text) for old in olds]
        start, marker = a_list.attrs.get("start"), spelled[0]
        counts_up = start is not None and self.writer.style.counts_up
        recounts = (
            counts_up
            and len(olds) <= _LONGEST_RECOUNTED_LIST
            and all(_number(a) + 1 == _number(b) for a, b in pairwise(spelled))
        )
        for index, origin in enumerate(found):
            marker = marker if origin is None else spelled[origin]
            if start is not None and (recounts or index == 0):
                marker = _numbered(marker, start + index)
            elif counts_up and origin is None:
                marker = _numbered(marker, _number(marker) + 1)
            yield marker

    def _item(self, item: Node, old: Passage, marker: str, tight: bool) -> str | None:
        old_marker = _marker(old.text)
        has_gap = tight and any(not line.strip() for line in old.text.split("\n"))
        is_untouched = marker == old_marker and self._still_says(item, old)
        if is_untouched and (not has_gap or self._reads_as_item(old.text, item, tight)):
            return old.text
        if not (item.content and item.content[0].content) and item.type == "taskItem":
            return None
        old_box = (
            syntax.TASK.match(old.text, len(old_marker)) if old.node.type == "taskItem" else None
        )
        box = ("[x] " if item.attrs["checked"] else "[ ] ") if item.type == "taskItem" else ""
        if old_box and item.attrs == old.node.attrs:
            box = old_box[0]
        width = len(_with_space(old_marker).expandtabs(4))
        margin = Margin.of_indent(old.text, width, old_marker + (old_box[0] if old_box else ""))
        if len(marker) != len(old_marker):
            margin = replace(margin, usual=" " * len(_with_space(marker).expandtabs(4)))
        inner = "" if shapes.is_blank(item) else self._inside(item.content, margin.inner, tight)
        drafts = margin.around(inner, marker + box)
        return next((draft for draft in drafts if self._reads_as_item(draft, item, tight)), None)

    def _reads_as_item(self, markdown: str, item: Node, tight: bool) -> bool:
        blocks = self.writer.read(markdown)
        if len(blocks) != 1 or blocks[0].type not in shapes.LISTS:
            return False
        return equivalent(blocks[0].content, [item]) and (blocks[0].attrs["tight"] or not tight)


def _marker(item: str) -> str:
    """An item's bullet or number, with the space around it."""
    match = _ITEM_MARKER.match(item)
    return match[0] if match else ""


def _with_space(marker: str) -> str:
    return marker if marker[-1:].isspace() else marker + " "


def _number(marker: str) -> int:
    return int(marker.strip()[:-1])


def _numbered(marker: str, number: int) -> str:
    return marker if _number(marker) == number else re.sub(r"\d+", str(number), marker)
