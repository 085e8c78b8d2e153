"""Some blocks as Markdown, away from the rest of their document."""

from collections.abc import Sequence

from coscribe_document.markdown import MarkdownView
from coscribe_document.markdown.style import Style
from coscribe_document.tree import Node, node

# With padding, one longer cell would change every row of a diff.
_LEGIBLE = Style(counts_up=True, pads_tables=False, rule="***")


def write_excerpt(blocks: Sequence[Node]) -> str:
    """A footnote's reference keeps its usual form, though its definition is elsewhere."""
    labels = {
        each.attrs["label"]
        for block in blocks
        for each in block.walk()
        if each.type == "footnoteReference"
    }
    definitions = [node("footnoteDefinition", label=label) for label in sorted(labels)]
    pieces = MarkdownView(style=_LEGIBLE).pieces(node("doc", [*blocks, *definitions]))
    return "".join(pieces[: len(blocks)]).rstrip("\n")
