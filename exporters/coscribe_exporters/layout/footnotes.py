"""Footnotes, numbered in the order of their first call."""

from collections import deque
from collections.abc import Callable, Iterator

from coscribe_document.tree import Node
from coscribe_exporters.layout.elements import Footnote, NoteCall


class Footnotes:
    def __init__(self, tree: Node, lay_out: Callable[[Node], Footnote]) -> None:
        self.laid_out: dict[int, Footnote] = {}
        self._lay_out = lay_out
        self._definitions = [each for each in tree.walk() if each.type == "footnoteDefinition"]
        self._by_label: dict[str, int] = {}
        for index, each in enumerate(self._definitions):
            self._by_label.setdefault(_key(each.attrs["label"]), index)
        self._numbers: dict[int, int] = {}
        self._waiting = deque[int]()

    def call(self, label: str) -> list[NoteCall]:
        """The calls to print for a reference; none if the label is not defined.

        A footnote cannot carry another, so those that it brings in are called right after it.
        """
        index = self._by_label.get(_key(label))
        if index is None:
            return []
        if index in self._numbers:
            return [NoteCall(self._numbers[index], first=False)]
        inside_a_note = bool(self._waiting)
        self._numbers[index] = len(self._numbers) + 1
        self._waiting.append(index)
        if inside_a_note:
            return [NoteCall(self._numbers[index], first=False)]
        calls = []
        while self._waiting:
            number = self._numbers[self._waiting[0]]
            self.laid_out[number] = self._lay_out(self._definitions[self._waiting[0]])
            self._waiting.popleft()
            calls.append(NoteCall(number, first=True))
        return calls

    def never_called(self) -> Iterator[Node]:
        return (each for index, each in enumerate(self._definitions) if index not in self._numbers)


def _key(label: str) -> str:
    return " ".join(label.casefold().split())
