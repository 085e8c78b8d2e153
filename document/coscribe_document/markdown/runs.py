"""Writes a run of blocks, each in the spelling of the source block that it came from, if any."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from coscribe_document.markdown import shapes
from coscribe_document.markdown.block_writer import BlockWriter, list_marker, under_text
from coscribe_document.markdown.equivalence import canonical
from coscribe_document.markdown.html_writer import write_html_block
from coscribe_document.markdown.origins import Likeness, origins
from coscribe_document.markdown.source import Passage
from coscribe_document.tree import Node, node, text

Revise = Callable[[Node, Passage], str | None]
"""Gives a verified text for a block that is close to a passage, or None."""

_ANY_PARAGRAPH = node("paragraph", [text("x")])


@dataclass(slots=True)
class _Memory:
    """All that has been worked out about one block."""

    block: Node
    likeness: Likeness
    revised: dict[int, str | None] = field(default_factory=dict)
    fresh: dict[tuple[str, bool], str] = field(default_factory=dict)
    last_joint: tuple[tuple[str, ...], bool] = ((), False)


@dataclass(slots=True)
class _Placed:
    memory: _Memory
    origin: int | None
    text: str | None
    is_fresh: bool = False
    gap: str = ""
    kept: Passage | None = None
    """The source's passage, while `text` is that passage's own."""

    @property
    def marker(self) -> str:
        return list_marker(self.memory.block, self.text or "")


class Run:
    """Remembers its last blocks by identity, so that writing again costs only what changed."""

    def __init__(
        self, writer: BlockWriter, passages: Sequence[Passage], revise: Revise, tight: bool = False
    ) -> None:
        self._writer, self._passages, self._revise, self._tight = writer, passages, revise, tight
        self._likenesses: dict[Node, Likeness] = {}
        self._old = [self._likenesses.setdefault(p.node, Likeness(p.node)) for p in passages]
        self._places = {likeness: index for index, likeness in enumerate(self._old)}
        self._memories: dict[int, _Memory] = {}

    def redefine(self, writer: BlockWriter, revise: Revise) -> None:
        """The definitions changed: forget the blocks that could have a reference."""
        self._writer, self._revise = writer, revise
        self._memories = {
            key: memory
            for key, memory in self._memories.items()
            if not any(
                each is None or "[" in each or "data-type" in each
                for each in (*memory.revised.values(), *memory.fresh.values())
            )
        }

    def write(self, blocks: Sequence[Node]) -> list[str]:
        """Each block's text with the gap after it. The last gap is the source's."""
        memories = [self._memories.get(id(block)) or self._learn(block) for block in blocks]
        self._memories = {id(memory.block): memory for memory in memories}
        found = origins(self._old, [memory.likeness for memory in memories])
        placed = list(map(self._place, memories, found))
        index = 0
        while index < len(placed):
            before, current = placed[index - 1], placed[index]
            # Most blocks stand untouched after their old neighbour, and keep the gap that they had.
            follows = current.kept and current.origin == (before.origin or 0) + 1
            if before.kept and follows and 0 < index < len(placed) - 1 and not self._tight:
                before.gap, index = before.kept.gap, index + 1
            else:
                index = self._settle(placed, index)
        return [f"{each.text}{each.gap}" for each in placed]

    def _learn(self, block: Node) -> _Memory:
        known = self._likenesses.get(block) if self._likenesses else None
        return _Memory(block, known or Likeness(block))

    def _place(self, memory: _Memory, origin: int | None) -> _Placed:
        if origin is None or self._old[origin] is not memory.likeness:
            origin = self._places.get(memory.likeness, origin)  # It may only have moved.
        if origin is None:
            return _Placed(memory, None, None)
        if origin not in memory.revised:
            memory.revised[origin] = self._revise(memory.block, self._passages[origin])
        revised, passage = memory.revised[origin], self._passages[origin]
        return _Placed(memory, origin, revised, kept=passage if revised is passage.text else None)

    def _settle(self, placed: list[_Placed], index: int) -> int:
        """Join a block to the one before it, and return the index to settle next."""
        current = placed[index]
        if current.text is None:
            self._write_afresh(placed, index)
        if index and not self._join(placed[index - 1], current):
            before = placed[index - 1]
            if not before.is_fresh and not self._ends_well(before, "\n\nx", _ANY_PARAGRAPH):
                before.text = before.kept = None
                return index - 1
            self._write_afresh(placed, index)
            if not self._join(before, current):
                before.gap = "\n\n"
        if index + 1 == len(placed):
            current.gap = self._passages[-1].gap if self._passages else "\n"
            is_as_it_was = current.kept and current.origin == len(self._old) - 1
            if (
                not is_as_it_was
                and not current.is_fresh
                and not self._ends_well(current, current.gap)
            ):
                current.text = current.kept = None
                return index
        return index + 1

    def _write_afresh(self, placed: list[_Placed], index: int) -> None:
        current, is_last = placed[index], index + 1 == len(placed)
        current.kept = None
        block, beside = current.memory.block, ""
        if block.type in shapes.LISTS:
            beside = placed[index - 1].marker if index else ""
            beside += "" if is_last or placed[index + 1].is_fresh else placed[index + 1].marker
        if (beside, is_last) not in current.memory.fresh:
            runs_on = not is_last and shapes.is_left_open(block)
            written = (
                write_html_block(canonical(block)) if runs_on else self._writer.write(block, beside)
            )
            current.memory.fresh[beside, is_last] = written
        current.text, current.is_fresh = current.memory.fresh[beside, is_last], True
        if self._tight and index:
            current.text = under_text(block, current.text)

    def _join(self, before: _Placed, current: _Placed) -> bool:
        """Choose a gap across which both blocks stay what they are."""
        gaps = [
            "\n" if self._tight or (_is_definition(before) and _is_definition(current)) else "\n\n"
        ]
        if before.origin is not None and current.origin == before.origin + 1:
            spelled = self._passages[before.origin].gap
            if not self._tight or spelled == "\n":
                if before.kept and current.kept:
                    before.gap = spelled
                    return True
                gaps.insert(0, spelled)
        elif before.is_fresh and current.is_fresh and not self._tight:
            before.gap = gaps[0]
            return not current.marker or current.marker != before.marker
        for gap in gaps:
            if self._reads_apart(before, gap, current):
                before.gap = gap
                return True
        return False

    def _reads_apart(self, before: _Placed, gap: str, current: _Placed) -> bool:
        joint, memory = (before.text or "", gap, current.text or ""), current.memory
        if memory.last_joint[0] != joint:
            blocks = [before.memory.block, memory.block]
            memory.last_joint = joint, self._writer.reads_as("".join(joint), blocks)
        return memory.last_joint[1]

    def _ends_well(self, each: _Placed, then: str, *blocks: Node) -> bool:
        return self._writer.reads_as(f"{each.text}{then}", [each.memory.block, *blocks])


def _is_definition(each: _Placed) -> bool:
    return each.memory.block.type == "linkDefinition" and (each.text or "").startswith("[")
