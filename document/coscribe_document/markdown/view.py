"""A tree as Markdown. The tree is the truth; a source only guides the spelling."""

from collections.abc import Sequence
from dataclasses import replace

from coscribe_document.markdown import syntax
from coscribe_document.markdown.block_writer import BlockWriter
from coscribe_document.markdown.collector import collector_paused
from coscribe_document.markdown.definitions import Definitions, definitions_in
from coscribe_document.markdown.equivalence import canonical, equivalent
from coscribe_document.markdown.line_ends import LineEnds
from coscribe_document.markdown.reader import normalise, split_front_matter
from coscribe_document.markdown.revision import Reviser
from coscribe_document.markdown.runs import Run
from coscribe_document.markdown.shapes import is_blank
from coscribe_document.markdown.source import Source
from coscribe_document.markdown.style import Style
from coscribe_document.tree import Node


def write_markdown(tree: Node, source: str | None = None) -> str:
    """Markdown that reads back as `tree`, and differs from `source` only where the tree does."""
    with collector_paused(len(tree.content) > 10_000):
        return "".join(MarkdownView(source).pieces(tree))


class MarkdownView:
    """The Markdown of a document that keeps changing.

    A top-level block that is the same object as at the last call is not written again.
    """

    def __init__(self, source: str | None = None, style: Style | None = None) -> None:
        """`style` makes the choices that the source does not."""
        source = source or ""
        self._bom = syntax.BOM if source.startswith(syntax.BOM) else ""
        self._line_ends = LineEnds(source.removeprefix(self._bom))
        markdown = normalise(source.removeprefix(self._bom))
        self._front = syntax.FRONT_MATTER.match(markdown)
        self._source = Source(markdown[self._front.end() if self._front else 0 :], Definitions())
        self._writer = BlockWriter(self._source.definitions, self._source.style(style or Style()))
        self._run = Run(self._writer, self._source.blocks, self._reviser().block)
        self._defined: dict[int, tuple[Node, list[Node]]] = {}
        self.definitions: list[Node] | None = None
        """Those of the last tree written, without their content."""

    def pieces(self, tree: Node) -> list[str]:
        """The text of each top-level block, with the blank lines after it."""
        if not tree.content:
            return []
        self._follow_definitions(tree.content)
        old, head = self._source.blocks, self._source.head
        if front := self._front_matter(tree.content[0]):
            pieces = self._run.write(tree.content[1:])
            keeps_head = self._front and bool(old) == bool(pieces)
            pieces.insert(0, front + (head if keeps_head else "\n\n" if pieces else "\n"))
        elif is_blank(tree) and [each.node for each in old[:2]] != list(tree.content):
            pieces = ["" if old or self._front else head]
        else:
            pieces = self._run.write(tree.content)
            pieces[0] = (head if old and not self._front else "") + pieces[0]
            if self._would_be_misread(pieces):
                pieces[0] = "\n" + pieces[0]
        pieces = self._line_ends.restore(pieces)
        pieces[0] = self._bom + pieces[0]
        return pieces

    def _reviser(self) -> Reviser:
        return Reviser(self._writer, self._source.definitions)

    def _follow_definitions(self, blocks: Sequence[Node]) -> None:
        self._defined = {
            id(block): self._defined.get(id(block)) or (block, _defined_by(block))
            for block in blocks
        }
        defined = [each for block in blocks for each in self._defined[id(block)][1]]
        if defined == self.definitions:
            return
        self.definitions = defined
        definitions = Definitions().plus(defined)
        if definitions != self._writer.definitions:
            is_as_it_was = definitions == self._source.definitions
            definitions = self._source.definitions if is_as_it_was else definitions
            self._writer = replace(self._writer, definitions=definitions)
            self._run.redefine(self._writer, self._reviser().block)

    def _front_matter(self, block: Node) -> str | None:
        """None also for YAML that a reader would not know as front matter."""
        if block.type != "frontMatter":
            return None
        opening, closing = "---\n", "\n---"
        if old := self._front:
            opening, closing = old[0][: old.start("yaml")], old[0][old.end("yaml") :]
        written = opening + block.plain_text() + closing
        read, _ = split_front_matter(normalise(written))
        return written if read and equivalent([read], [block]) else None

    def _would_be_misread(self, pieces: list[str]) -> bool:
        """Some text has another meaning on the very first line."""
        if pieces[0].startswith("---"):
            return syntax.FRONT_MATTER.match("".join(pieces)) is not None
        return pieces[0].startswith(syntax.BOM) and not self._bom


def _defined_by(block: Node) -> list[Node]:
    return [canonical(each._replace(content=())) for each in definitions_in([block])]
