"""The link and footnote definitions that references anywhere in a document resolve against."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from markdown_it.common.utils import normalizeReference

from coscribe_document.schema import SCHEMA, Attrs
from coscribe_document.tree import Node


def definitions_in(blocks: Iterable[Node]) -> Iterator[Node]:
    """The linkDefinition and footnoteDefinition nodes at any depth, in reading order."""
    for block in blocks:
        if block.type in ("linkDefinition", "footnoteDefinition"):
            yield block
        if block.content and block.type not in SCHEMA.textblock_types:
            yield from definitions_in(block.content)


@dataclass(frozen=True)
class Definitions:
    """Both tables are keyed by normalised label, and the first definition of a label wins."""

    links: dict[str, Attrs] = field(default_factory=dict)
    footnotes: dict[str, Attrs] = field(default_factory=dict)

    def plus(self, nodes: Iterable[Node]) -> "Definitions":
        result = self
        for each in nodes:
            label = normalizeReference(each.attrs["label"])
            if label not in result._table(each):
                if result is self:
                    result = Definitions(dict(self.links), dict(self.footnotes))
                result._table(each)[label] = each.attrs
        return result

    def footnote(self, label: str) -> str | None:
        """The label as its definition spells it, if there is one."""
        found = self.footnotes.get(normalizeReference(label))
        return found["label"] if found else None

    def link(self, label: str) -> tuple[str, str | None] | None:
        """The address and title that a label stands for."""
        found = self.links.get(normalizeReference(label)) if self.links else None
        return (found["href"], found["title"] or None) if found else None

    def label_for(self, href: str, title: str | None) -> str | None:
        return self._labels.get((href, title))

    @cached_property
    def _labels(self) -> dict[tuple[str, str | None], str]:
        links = sorted(self.links.values(), key=lambda each: each["label"], reverse=True)
        return {(each["href"], each["title"] or None): each["label"] for each in links}

    def _table(self, definition: Node) -> dict[str, Attrs]:
        return self.links if definition.type == "linkDefinition" else self.footnotes
