"""The places of a document that a message may be about: sentences, headings and rows."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from coscribe_document.editing.inline_text import InlineText
from coscribe_document.editing.page import Span
from coscribe_document.editing.passages import Selection
from coscribe_document.editing.tokens import Close, Open, flatten, width
from coscribe_document.markdown.shapes import LISTS
from coscribe_document.tree import Node

Path = tuple[int, ...]
"""The index of each node in its parent, from the top of the document."""

ITEMS = ("listItem", "taskItem")
_SENTENCE_END = re.compile(
    r"(?:(?<=[.!?…])(?<!\b[A-Z]\.)(?<!\b(?:Mr|Ms|Dr|St|MM|cf)\.)(?<!\b(?:Mrs|Mme|art)\.)"
    r"|(?<=[.!?…]\ufffc))\s+(?=[^\W\d_a-zà-ÿ]|[\d«“\"(])|\n"
)
_NAMES = {
    "table": "table tableau row ligne",
    "bulletList": "list liste bullets puces item point",
    "orderedList": "list liste step étape item point",
    "taskList": "list liste task tâche action todo checklist case box faire",
    "heading": "heading titre title section partie",
}
"""What people call each kind of block."""
_RANKS = ("first premier", "second deuxième", "third troisième", "fourth quatrième")
_OPENING = "introduction début"
_LAST = "last dernier final fin end bas bottom"
_SHORTEST_PROSE = 60


class TextPlace(NamedTuple):
    path: Path
    """That of its paragraph, heading or row."""
    span: Span
    """Where it is in the text of its paragraph or heading."""
    text: str
    holder: str
    """The type of its item, row or heading, else "paragraph"."""
    setting: str
    """Other words by which a message may name it: those of its heading, its columns or its rank."""

    @property
    def line(self) -> Path:
        """The path of its item, or else of its own block."""
        return self.path[:-1] if self.holder in ITEMS else self.path


def places_in(tree: Node) -> list[TextPlace]:
    prose = [index for index, block in enumerate(tree.content) if _is_prose(block)]
    ranks = {index: _rank(number, len(prose)) for number, index in enumerate(prose)}
    places: list[TextPlace] = []
    heading = ""
    for index, block in enumerate(tree.content):
        if block.type == "heading":
            heading = block.plain_text()
        setting = [heading, ranks.get(index, ""), _OPENING * (prose[:1] == [index])]
        if index == len(tree.content) - 1:
            setting.append(_LAST)
        before = tree.content[index - 1]
        if index and before.type == "paragraph" and before.plain_text().rstrip().endswith(":"):
            setting.append(sentences_of(before.plain_text())[-1][1])
        places += _places(block, (index,), "paragraph", " ".join(setting))
    return places


def sentences_of(text: str) -> list[tuple[Span, str]]:
    edges = [0, *(edge for end in _SENTENCE_END.finditer(text) for edge in end.span()), len(text)]
    spans = map(Span, edges[::2], edges[1::2])
    return [(span, text[span.start : span.stop]) for span in spans if span.stop > span.start]


def node_at(tree: Node, path: Path) -> Node:
    for index in path:
        tree = tree.content[index]
    return tree


def with_nodes(tree: Node, path: Path, nodes: Sequence[Node]) -> Node:
    """Returns the tree with these nodes in place of one. A parent that is left empty goes too."""
    index, *deeper = path
    if deeper:
        child = with_nodes(tree.content[index], tuple(deeper), nodes)
        nodes = [child] if child.content else []
    return tree.with_content([*tree.content[:index], *nodes, *tree.content[index + 1 :]])


def with_inlines(tree: Node, path: Path, inlines: Sequence[Node]) -> Node:
    return with_nodes(tree, path, [node_at(tree, path).with_content(inlines)])


def text_at(tree: Node, path: Path) -> InlineText:
    return InlineText(node_at(tree, path).content)


def textblocks(parent: Node, path: Path = ()) -> Iterator[Path]:
    """Yields the path of each paragraph and heading, in cells and items too."""
    if parent.type in ("paragraph", "heading"):
        yield path
        return
    for index, child in enumerate(parent.content):
        yield from textblocks(child, (*path, index))


def section_of(tree: Node, heading: int) -> range:
    """Returns the indexes of the heading and of all the blocks under it."""
    level = tree.content[heading].attrs["level"]
    for index in range(heading + 1, len(tree.content)):
        block = tree.content[index]
        if block.type == "heading" and block.attrs["level"] <= level:
            return range(heading, index)
    return range(heading, len(tree.content))


def paths_selected(tree: Node, selection: Selection) -> list[Path]:
    """Returns the paragraphs and headings that it touches, or none if they have changed since."""
    first = selection.index
    if tree.content[first : first + len(selection.blocks)] != selection.blocks:
        return []
    touched: dict[Path, None] = {}
    path = [first]
    position = 0
    for token in flatten(selection.blocks):
        if isinstance(token, Open):
            path.append(0)
        else:
            if isinstance(token, Close):
                path.pop()
            elif selection.start < position + width(token) and position < selection.stop:
                touched[tuple(path[:-1])] = None
            path[-1] += 1
        position += width(token)
    return list(touched)


def has_merged_cells(table: Node) -> bool:
    cells = (cell for row in table.content for cell in row.content)
    return any(cell.attrs["colspan"] * cell.attrs["rowspan"] > 1 for cell in cells)


def cells_of(row: Node) -> list[str]:
    return [" ".join(cell.plain_text().split()) for cell in row.content]


def _places(block: Node, path: Path, holder: str, setting: str) -> Iterator[TextPlace]:
    setting = f"{setting} {_NAMES.get(block.type, '')}"
    if block.type in ("paragraph", "heading"):
        text = InlineText(block.content).text
        if block.type == "heading":
            yield TextPlace(path, Span(0, len(text)), text, "heading", setting)
        else:
            yield from (
                TextPlace(path, *sentence, holder, setting) for sentence in sentences_of(text)
            )
    elif block.type == "table":
        setting = f"{setting} {' '.join(cells_of(block.content[0]))}"
        for index, row in enumerate(block.content[1:], 1):
            own = f"{setting} {_rank(index - 1, len(block.content) - 1)}"
            yield TextPlace((*path, index), Span(0, 0), " | ".join(cells_of(row)), row.type, own)
    elif block.type in LISTS:
        for index, item in enumerate(block.content):
            number = block.attrs["start"] + index if block.type == "orderedList" else ""
            own = f"{setting} {number} {_rank(index, len(block.content))}"
            yield from _places(item, (*path, index), holder, own)
    else:
        for index, child in enumerate(block.content):
            is_item = block.type in ITEMS and index == 0
            yield from _places(
                child, (*path, index), block.type if is_item else "paragraph", setting
            )


def _is_prose(block: Node) -> bool:
    """An address or a greeting is no paragraph to those who count them."""
    text = block.plain_text().rstrip()
    return block.type == "paragraph" and len(text) >= _SHORTEST_PROSE and text[-1] in ".:!?"


def _rank(index: int, count: int) -> str:
    return " ".join([*_RANKS[index : index + 1], "last dernier" * (index == count - 1)])
