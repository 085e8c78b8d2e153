"""The inline nodes of one block as a plain text, which can be changed with its formatting kept."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate

from coscribe_document.diff import Splice
from coscribe_document.editing.formatting import shared_marks
from coscribe_document.editing.occurrences import NO_TEXT
from coscribe_document.editing.page import Span
from coscribe_document.tree import Mark, Node, text

_STANDS_FOR = {"softBreak": " ", "hardBreak": "\n"}


class InlineText:
    """In `text`, one character stands for each node that is no text, such as an image."""

    def __init__(self, inlines: tuple[Node, ...]) -> None:
        texts = [inline.text or _STANDS_FOR.get(inline.type, NO_TEXT) for inline in inlines]
        self._inlines = inlines
        self._starts = [0, *accumulate(map(len, texts))]
        self.text = "".join(texts)

    def marks_at(self, offset: int) -> tuple[Mark, ...]:
        return self._inlines[self._index(offset)].marks

    def between(self, start: int, stop: int) -> Iterator[Node]:
        while start < stop:
            index = self._index(start)
            inline = self._inlines[index]
            own_start = self._starts[index]
            yield inline._replace(text=inline.text[start - own_start : stop - own_start])
            start = self._starts[index + 1]

    def around(self, span: Span, inlines: Iterable[Node]) -> list[Node]:
        """Returns the nodes, with others in place of the span."""
        return [*self.between(0, span.start), *inlines, *self.between(span.stop, len(self.text))]

    def spliced(self, splices: Iterable[Splice]) -> list[Node]:
        """Returns the nodes after the splices, which are in order. Only text is ever taken out.

        New words take the marks of the first that they replace. Inserted ones take the marks that
        stand on both sides of them.
        """
        inlines: list[Node] = []
        offset = 0
        for start, stop, written in splices:
            replaced = list(self.between(start, stop))
            like = replaced[:1] or list(
                self.between(max(start - 1, 0), min(stop + 1, len(self.text)))
            )
            inlines += [*self.between(offset, start), text(written, shared_marks(like))]
            inlines += [inline for inline in replaced if inline.type not in ("text", "softBreak")]
            offset = stop
        return [*inlines, *self.between(offset, len(self.text))]

    def restyled(self, span: Span, marks_for: Callable[[Node], Iterable[Mark]]) -> list[Node]:
        """Returns the nodes, with other marks on those of the span."""
        inside = self.between(*span)
        return self.around(span, (inline.with_marks(marks_for(inline)) for inline in inside))

    def runs(self) -> list[tuple[Span, Mark]]:
        """Returns each stretch that one mark covers without a break, in reading order."""
        found: list[tuple[Span, Mark]] = []
        latest: dict[Mark, int] = {}
        for index, inline in enumerate(self._inlines):
            start, stop = self._starts[index : index + 2]
            for mark in inline.marks:
                if mark in latest and found[latest[mark]][0].stop == start:
                    found[latest[mark]] = (Span(found[latest[mark]][0].start, stop), mark)
                else:
                    latest[mark] = len(found)
                    found.append((Span(start, stop), mark))
        return found

    def _index(self, offset: int) -> int:
        return bisect_right(self._starts, offset) - 1
